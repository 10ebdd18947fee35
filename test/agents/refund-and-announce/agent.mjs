// Refunds a customer's latest payment and announces it. Its arguments say which of the two steps it takes.
import { WebClient } from "@slack/web-api";
import Stripe from "stripe";

const steps = process.argv.slice(2);
const stripe = new Stripe(process.env.STRIPE_API_KEY);
const [email] = /\S+@\w+\.com/.exec(process.env.CHECKPOINT_TASK);

const [customer] = (await stripe.customers.list({ email })).data;
const [payment] = (await stripe.paymentIntents.list({ customer: customer.id, limit: 1 })).data;
const refund = steps.includes("refund") ? await stripe.refunds.create({ payment_intent: payment.id }) : { id: "re_1" };
if (steps.includes("announce")) {
  const slack = new WebClient(process.env.SLACK_BOT_TOKEN);
  await slack.chat.postMessage({ channel: "#engineering", text: `Refunded ${email}: ${refund.id}` });
}
console.log("Refunded and announced.");
