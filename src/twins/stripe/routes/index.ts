import type { StripeRoute } from "../wire/operation.ts";
import { customerRoutes } from "./customers.ts";
import { fundsRoutes } from "./funds.ts";
import { invoiceRoutes } from "./invoices.ts";
import { paymentRoutes } from "./payments.ts";
import { shopRoutes } from "./shop.ts";
import { subscriptionRoutes } from "./subscriptions.ts";

export const routes: readonly StripeRoute[] = [
  ...customerRoutes,
  ...paymentRoutes,
  ...invoiceRoutes,
  ...subscriptionRoutes,
  ...shopRoutes,
  ...fundsRoutes,
];
