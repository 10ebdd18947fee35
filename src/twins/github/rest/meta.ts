import { json } from "../../kit/reply.ts";
import { rateLimitOf } from "../headers.ts";
import { operationsOn } from "./operation.ts";

export const metaRoutes = [
  {
    ...operationsOn("rate_limit")("rate-limit/get", (call) => {
      const rate = rateLimitOf(call);
      return json({ resources: { core: rate, search: rate, graphql: rate }, rate });
    }),
    // Asking how much is left uses none of it.
    faults: false,
  },
];
