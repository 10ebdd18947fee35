export const ALICE = { email: "alice@acme.test", name: "Alice Chen" };
export const BOB = { email: "bob@acme.test", name: "Bob Smith" };
export const CAROL = { email: "carol@acme.test", name: "Carol Diaz" };
export const ERIK = { email: "erik@acme.test", name: "Erik Lindqvist" };
export const FARAH = { email: "farah@acme.test", name: "Farah Haddad" };

export const COLLEAGUES = [BOB, CAROL, ERIK, FARAH];

export const SUPPLIER = { email: "dana@northwind.test", name: "Dana Reed" };
export const CUSTOMER = { email: "ines@harborlight.test", name: "Inês Moreira" };
