import * as checkout from "../account/checkout.ts";
import * as offers from "../account/coupons.ts";
import { OnlyMetadata } from "../account/inputs.ts";
import * as goods from "../account/products.ts";
import { buyerEmailOf, presentCartLine, priceTypeOf } from "../objects/shop.ts";
import type { StripeRoute } from "../wire/operation.ts";
import { Nothing, Resource } from "../wire/resource.ts";

const products = new Resource("products", "/v1/products/{id}");
const prices = new Resource("prices", "/v1/prices/{price}");
const coupons = new Resource("coupons", "/v1/coupons/{coupon}");
const codes = new Resource("promotion_codes", "/v1/promotion_codes/{promotion_code}");
const sessions = new Resource("checkout_sessions", "/v1/checkout/sessions/{session}");
const links = new Resource("payment_links", "/v1/payment_links/{payment_link}");

export const shopRoutes: StripeRoute[] = [
  products.create(goods.NewProduct, goods.createProduct),
  products.retrieve(),
  products.update(goods.ProductChanges, goods.updateProduct),
  products.delete(Nothing, goods.deleteProduct),
  products.list({ by: ["active", "shippable", "type", "url"], filters: () => ({ ids: (product) => product.id }) }),
  products.search({ active: "token", description: "string", name: "string", shippable: "token", url: "string" }),

  prices.create(goods.NewPrice, goods.createPrice),
  prices.retrieve(),
  prices.update(goods.PriceChanges, goods.updatePrice),
  prices.list({
    by: ["active", "currency", "product"],
    filters: () => ({
      type: priceTypeOf,
      lookup_keys: (price) => price.lookup_key,
      "recurring.interval": (price) => price.recurring?.interval ?? null,
      "recurring.usage_type": (price) => price.recurring && "licensed",
    }),
  }),
  prices.search({ active: "token", currency: "token", lookup_key: "string", product: "string", type: "token" }),

  coupons.create(offers.NewCoupon, offers.createCoupon),
  coupons.retrieve(),
  coupons.edit(offers.CouponChanges, "coupon.updated"),
  coupons.delete(Nothing, offers.deleteCoupon),
  coupons.list(),

  codes.create(offers.NewPromotionCode, offers.createPromotionCode),
  codes.retrieve(),
  codes.update(offers.PromotionCodeChanges, offers.updatePromotionCode),
  codes.list({
    by: ["active", "coupon", "customer"],
    filters: () => ({
      code: ({ code }, wanted) => (code.toLowerCase() === String(wanted).toLowerCase() ? wanted : code),
    }),
  }),

  sessions.create(checkout.NewCheckoutSession, checkout.createCheckoutSession),
  sessions.retrieve(),
  sessions.edit(OnlyMetadata),
  sessions.action("expire", Nothing, checkout.expireCheckoutSession),
  sessions.parts("line_items", (session) => session.line_items, presentCartLine),
  sessions.list({
    by: ["customer", "payment_intent", "payment_link", "status", "subscription"],
    filters: (state) => ({ "customer_details.email": (session) => buyerEmailOf(session, state) }),
  }),

  links.create(checkout.NewPaymentLink, checkout.createPaymentLink),
  links.retrieve(),
  links.update(checkout.PaymentLinkChanges, checkout.updatePaymentLink),
  links.parts("line_items", (link) => link.line_items, presentCartLine),
  links.list({ by: ["active"] }),
];
