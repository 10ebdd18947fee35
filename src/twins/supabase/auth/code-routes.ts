import { createHash } from "node:crypto";
import { z } from "zod";
import { gap } from "../../kit/errors.ts";
import { json, type Reply } from "../../kit/reply.ts";
import type { LinkType, SupabaseRoute, SupabaseSession } from "../entities.ts";
import { authError } from "../errors.ts";
import { asAdmin } from "./admin-routes.ts";
import { startSession } from "./sessions.ts";
import {
  type AuthScope,
  bodyOf,
  createUser,
  findUser,
  inAuth,
  invalid,
  metadata,
  nowOf,
  text,
  type User,
  type UserChanges,
  updateUser,
  userJson,
  validEmail,
  validPassword,
} from "./users.ts";

const CODE_LIFETIME_MS = 3_600_000;
const LINK_TYPES = ["signup", "invite", "magiclink", "recovery"] as const;

const fields = z.object({
  type: text,
  email: text,
  phone: text,
  password: text,
  token: text,
  token_hash: text,
  redirect_to: text,
  data: metadata,
  create_user: z.boolean().nullish(),
});

const hashOf = (email: string, code: string): string =>
  createHash("sha224")
    .update(email.toLowerCase() + code)
    .digest("hex");

function addressed(session: SupabaseSession): z.output<typeof fields> & { email: string } {
  const given = bodyOf(session, fields);
  if (given.phone) throw gap("codes by text message");
  if (!given.email) throw invalid("An email address is required");
  return { ...given, email: validEmail(given.email) };
}

function issueCode({ state, ids, clock }: AuthScope, user: User, type: LinkType): { code: string; hash: string } {
  for (const old of state.codes.by("user", user.id)) state.codes.delete(old.hash);
  const code = ids.token("code", 6, "0123456789");
  return {
    code,
    ...state.codes.put({
      hash: hashOf(user.email ?? "", code),
      user_id: user.id,
      type,
      expires_at: clock.now() + CODE_LIFETIME_MS,
    }),
  };
}

function sendEmail(scope: AuthScope, { request }: SupabaseSession, user: User, type: LinkType): void {
  issueCode(scope, user, type);
  const redirect_to = request.query.get("redirect_to");
  scope.state.emails.put({ id: scope.ids.next("email"), to: user.email ?? "", type, user_id: user.id, redirect_to });
}

/** The user that an invitation or a sign-up link is for. One who has not confirmed yet can be asked again. */
async function unconfirmedUser(scope: AuthScope, email: string, changes: UserChanges): Promise<User> {
  const present = await findUser(scope, "email", email);
  return present?.email_confirmed_at === null ? present : createUser(scope, { email, ...changes });
}

async function generateLink(scope: AuthScope, session: SupabaseSession): Promise<Reply> {
  const { email, password, data, ...given } = addressed(session);
  if (given.type?.startsWith("email_change")) throw gap("links that change an email address");
  const type = LINK_TYPES.find((known) => known === given.type);
  if (type === undefined) throw invalid(`Invalid email action link type requested: ${given.type}`);
  let user = type === "recovery" || type === "magiclink" ? await findUser(scope, "email", email) : undefined;
  if (user === undefined && type === "recovery")
    throw authError(404, "user_not_found", "User with this email not found");
  user ??= await unconfirmedUser(scope, email, {
    raw_user_meta_data: data,
    ...(type === "invite" && { invited_at: nowOf(scope) }),
    ...(type === "signup" && { password: validPassword(password ?? "") }),
  });
  const { code, hash } = issueCode(scope, user, type);
  const redirect_to = given.redirect_to ?? session.request.query.get("redirect_to") ?? "http://localhost:3000";
  const action_link = `${session.request.origin}/auth/v1/verify?${new URLSearchParams({ token: hash, type, redirect_to })}`;
  return json({
    ...userJson(user),
    action_link,
    email_otp: code,
    hashed_token: hash,
    verification_type: type,
    redirect_to,
  });
}

async function verify(scope: AuthScope, session: SupabaseSession): Promise<Reply> {
  const { type, email, phone, token, token_hash } = bodyOf(session, fields);
  if (phone) throw gap("codes by text message");
  if (!type) throw invalid("Verify requires a verification type");
  const code = scope.state.codes.get(token_hash || hashOf(email ?? "", token ?? ""));
  const fits = code !== undefined && code.expires_at > scope.clock.now() && (type === code.type || type === "email");
  const user = fits ? await findUser(scope, "id", code.user_id) : undefined;
  if (!code || !user) throw authError(403, "otp_expired", "Token has expired or is invalid");
  scope.state.codes.delete(code.hash);
  const confirmed = await updateUser(scope, user, { email_confirmed_at: user.email_confirmed_at ?? nowOf(scope) });
  return json(await startSession(scope, confirmed, "otp"));
}

/** What Auth does by email. Nothing is sent: each message is a record in `auth_emails`. */
export const codeRoutes: SupabaseRoute[] = [
  {
    route: "POST /auth/v1/invite",
    operation: "auth.admin.inviteUserByEmail",
    op: "create",
    resource: "auth_users",
    handle: asAdmin("saving new user", async (scope, session) => {
      const { email, data } = addressed(session);
      const user = await unconfirmedUser(scope, email, { raw_user_meta_data: data, invited_at: nowOf(scope) });
      sendEmail(scope, session, user, "invite");
      return json(userJson(user));
    }),
  },
  {
    route: "POST /auth/v1/admin/generate_link",
    operation: "auth.admin.generateLink",
    op: "create",
    resource: "auth_users",
    handle: asAdmin("saving new user", generateLink),
  },
  {
    route: "POST /auth/v1/recover",
    operation: "auth.resetPasswordForEmail",
    op: "create",
    resource: "auth_emails",
    handle: (session) =>
      inAuth(session, "finding user", async (scope) => {
        const user = await findUser(scope, "email", addressed(session).email);
        if (user !== undefined) sendEmail(scope, session, user, "recovery");
        return json({});
      }),
  },
  {
    route: "POST /auth/v1/otp",
    operation: "auth.signInWithOtp",
    op: "create",
    resource: "auth_emails",
    handle: (session) =>
      inAuth(session, "saving new user", async (scope) => {
        const { email, data, create_user } = addressed(session);
        const present = await findUser(scope, "email", email);
        if (present === undefined && create_user === false)
          throw authError(422, "otp_disabled", "Signups not allowed for otp");
        sendEmail(
          scope,
          session,
          present ?? (await createUser(scope, { email, raw_user_meta_data: data })),
          "magiclink",
        );
        return json({});
      }),
  },
  {
    route: "POST /auth/v1/verify",
    operation: "auth.verifyOtp",
    op: "update",
    resource: "auth_users",
    handle: (session) => inAuth(session, "updating user", (scope) => verify(scope, session)),
  },
];
