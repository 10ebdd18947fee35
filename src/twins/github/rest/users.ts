import { json } from "../../kit/reply.ts";
import { accountOf, emailOf } from "../domain/accounts.ts";
import { notFound } from "../errors.ts";
import { renderProfile } from "../render/accounts.ts";
import { operationsOn } from "./operation.ts";

const on = operationsOn("users");

export const userRoutes = [
  on("users/get-authenticated", (call) => json(renderProfile(call, call.actor))),
  on("users/get-by-username", (call) => json(renderProfile(call, accountOf(call.state, call.param("username"))))),
  on("users/get-by-id", (call) => {
    const [account] = call.state.accounts.by("id", call.param("account_id"));
    if (account === undefined) throw notFound();
    return json(renderProfile(call, account));
  }),
  on("users/list-emails-for-authenticated-user", ({ actor }) =>
    json([{ email: emailOf(actor), primary: true, verified: true, visibility: "public" }]),
  ),
];
