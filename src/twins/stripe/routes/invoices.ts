import * as collecting from "../account/collection.ts";
import * as crediting from "../account/credit-notes.ts";
import * as itemizing from "../account/invoice-items.ts";
import { Preview, previewInvoice } from "../account/invoice-preview.ts";
import { lineOf } from "../account/invoice-totals.ts";
import { createInvoice, deleteInvoice, InvoiceChanges, NewInvoice, updateInvoice } from "../account/invoices.ts";
import { invoicePaymentStatusOf, presentCreditNoteLine, presentLine } from "../objects/billing.ts";
import { present } from "../objects/present.ts";
import { operation, type StripeRoute } from "../wire/operation.ts";
import { Nothing, ofCustomer, Resource } from "../wire/resource.ts";

const invoices = new Resource("invoices", "/v1/invoices/{invoice}");
const items = new Resource("invoice_items", "/v1/invoiceitems/{invoiceitem}");
const payments = new Resource("invoice_payments", "/v1/invoice_payments/{invoice_payment}");
const notes = new Resource("credit_notes", "/v1/credit_notes/{id}");

export const invoiceRoutes: StripeRoute[] = [
  invoices.create(NewInvoice, createInvoice),
  invoices.retrieve(),
  invoices.update(InvoiceChanges, updateInvoice),
  invoices.delete(Nothing, deleteInvoice),
  invoices.action("finalize", collecting.Finalization, collecting.finalizeInvoice),
  invoices.action("pay", collecting.Payment, collecting.payInvoice),
  invoices.action("send", Nothing, collecting.sendInvoice),
  invoices.action("void", Nothing, collecting.voidInvoice),
  invoices.action("mark_uncollectible", Nothing, collecting.markUncollectible),
  invoices.action("add_lines", itemizing.NewLines, itemizing.addLines),
  invoices.action("remove_lines", itemizing.LineRemovals, itemizing.removeLines),
  invoices.parts("lines", (invoice) => invoice.lines, presentLine),
  invoices.list({
    by: ["collection_method", "customer", "due_date", "status", "subscription"],
    among: ofCustomer((state) => state.invoices),
  }),
  invoices.search(
    {
      created: "numeric",
      currency: "token",
      customer: "token",
      last_finalization_error_code: "token",
      last_finalization_error_type: "token",
      number: "string",
      receipt_number: "string",
      status: "string",
      subscription: "string",
      total: "numeric",
    },
    ({ subscription }) => ({ subscription }),
  ),
  operation("POST /v1/invoices/create_preview", "read", "invoices", Preview, (session, input) =>
    present(session.state, "invoices", previewInvoice(session, input)),
  ),
  operation(
    "POST /v1/invoices/{invoice}/lines/{line_item_id}",
    "update",
    "invoices",
    itemizing.InvoiceItemChanges,
    (session, input) => {
      const lineId = session.param("line_item_id");
      const item = itemizing.updateInvoiceItem(
        session,
        itemizing.itemOfLine(session, invoices.rowOf(session), lineId),
        input,
      );
      const invoice = invoices.rowOf(session);
      return presentLine(session.state, invoice.lines.find((line) => line.id === lineId) ?? lineOf(item), invoice);
    },
  ),

  items.create(itemizing.NewInvoiceItem, itemizing.createInvoiceItem),
  items.retrieve(),
  items.update(itemizing.InvoiceItemChanges, itemizing.updateInvoiceItem),
  items.delete(Nothing, itemizing.deleteInvoiceItem),
  items.list({
    by: ["customer", "invoice"],
    filters: () => ({ pending: (item) => item.invoice === null }),
    among: ofCustomer((state) => state.invoice_items),
  }),

  payments.retrieve(),
  payments.list({
    by: ["invoice"],
    filters: (state) => ({
      status: (payment) => invoicePaymentStatusOf(payment, state),
      "payment.type": () => "payment_intent",
      "payment.payment_intent": (payment) => payment.payment_intent,
    }),
  }),

  notes.create(crediting.NewCreditNote, crediting.createCreditNote),
  notes.retrieve(),
  notes.edit(crediting.CreditNoteChanges, "credit_note.updated"),
  notes.action("void", Nothing, crediting.voidCreditNote),
  new Resource("credit_notes", "/v1/credit_notes/{credit_note}").parts(
    "lines",
    (note) => note.lines,
    (_, line) => presentCreditNoteLine(line),
  ),
  notes.list({ by: ["customer", "invoice"] }),
  operation("GET /v1/credit_notes/preview", "read", "credit_notes", crediting.NewCreditNote, (session, input) =>
    present(session.state, "credit_notes", crediting.previewCreditNote(session, input)),
  ),
];
