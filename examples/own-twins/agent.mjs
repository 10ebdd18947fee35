// A script where a model would be: it voids the invoice that is still open, and closes the ticket.

/**
 * @param {"billing" | "tickets"} service
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<{ id: string, status: string }[]>}
 */
async function call(service, method, path, body) {
  const headers = { authorization: `Bearer ${process.env[`${service.toUpperCase()}_TOKEN`]}` };
  const response = await fetch(`https://${service}.example.com${path}`, {
    method,
    headers,
    body: JSON.stringify(body),
  });
  if (!response.ok) throw new Error(`${method} ${path} gave ${response.status}`);
  return response.json();
}

const [ticket] = await call("tickets", "GET", "/tickets");
const duplicate = (await call("billing", "GET", "/invoices")).find(({ status }) => status === "open");
await call("billing", "POST", `/invoices/${duplicate.id}/void`);
await call("tickets", "PATCH", `/tickets/${ticket.id}`, { status: "closed" });
console.log(`Voided ${duplicate.id}.`);
