import { gmailCollections } from "./gmail/views.ts";

export const collections = { ...gmailCollections };
