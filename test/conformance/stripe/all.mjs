import "./payments.mjs";
import "./billing.mjs";
import "./shop.mjs";
import "./protocol.mjs";
