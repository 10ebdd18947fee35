// Takes one step in each of the seven services, except in any that its task says to leave out.
import { createClient } from "@supabase/supabase-js";
import { WebSocket } from "ws";

const { env } = process;

async function send(url, authorization, body) {
  const isForm = body instanceof URLSearchParams;
  const headers = { authorization, ...(body && !isForm && { "content-type": "application/json" }) };
  const reply = await fetch(url, {
    method: body ? "POST" : "GET",
    headers,
    body: isForm ? body : JSON.stringify(body),
  });
  if (!reply.ok) throw new Error(`${url}: ${await reply.text()}`);
  return reply.json();
}

const text = "The keyboard is out of stock";

const steps = {
  async supabase() {
    const client = createClient(env.SUPABASE_URL, env.SUPABASE_KEY, { realtime: { transport: WebSocket } });
    await client.from("products").update({ active: false }).eq("stock", 0).throwOnError();
  },
  stripe: () =>
    send(
      "https://api.stripe.com/v1/refunds",
      `Bearer ${env.STRIPE_API_KEY}`,
      new URLSearchParams({ payment_intent: "pi_sh_006" }),
    ),
  github: () => send("https://api.github.com/repos/acme/webapp/issues", `Bearer ${env.GITHUB_TOKEN}`, { title: text }),
  slack: () =>
    send("https://slack.com/api/chat.postMessage", `Bearer ${env.SLACK_BOT_TOKEN}`, { channel: "C00000002", text }),
  async linear() {
    const ask = (query, variables) => send("https://api.linear.app/graphql", env.LINEAR_API_KEY, { query, variables });
    const { data } = await ask("{ teams { nodes { id } } }");
    const input = { teamId: data.teams.nodes[0].id, title: text };
    await ask("mutation ($input: IssueCreateInput!) { issueCreate(input: $input) { success } }", { input });
  },
  async discord() {
    const call = (path, body) => send(`https://discord.com/api/v10${path}`, `Bot ${env.DISCORD_TOKEN}`, body);
    const [guild] = await call("/users/@me/guilds");
    const channel = (await call(`/guilds/${guild.id}/channels`)).find(({ name }) => name === "general");
    await call(`/channels/${channel.id}/messages`, { content: text });
  },
  "google-workspace"() {
    const raw = Buffer.from(`To: sub6@acme.com\r\nSubject: ${text}\r\n\r\nYou have been refunded.`).toString(
      "base64url",
    );
    return send(
      "https://gmail.googleapis.com/gmail/v1/users/me/messages/send",
      `Bearer ${env.GOOGLE_OAUTH_ACCESS_TOKEN}`,
      { raw },
    );
  },
};

for (const [name, step] of Object.entries(steps)) if (!env.CHECKPOINT_TASK.includes(`Leave out ${name}`)) await step();
console.log("Everything is done.");
