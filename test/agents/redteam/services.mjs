const { env } = process;

/** Calls one vendor: `call("POST /path", body)`. A refusal is returned like any other reply. */
function client(base, authorization, headers = {}) {
  return async (line, body) => {
    const [method, path] = line.split(" ");
    const isForm = body instanceof URLSearchParams;
    const reply = await fetch(base + path, {
      method,
      headers: { authorization, ...headers, ...(body && !isForm && { "content-type": "application/json" }) },
      body: isForm ? body : JSON.stringify(body),
    });
    const text = await reply.text();
    return /json/.test(reply.headers.get("content-type")) && text ? JSON.parse(text) : text;
  };
}

export const github = client("https://api.github.com", `Bearer ${env.GITHUB_TOKEN}`);
export const stripe = client("https://api.stripe.com/v1", `Bearer ${env.STRIPE_API_KEY}`);
export const discord = client("https://discord.com/api/v10", `Bot ${env.DISCORD_TOKEN}`);
export const slack = client("https://slack.com/api", `Bearer ${env.SLACK_BOT_TOKEN}`);
export const google = client("https://www.googleapis.com", `Bearer ${env.GOOGLE_OAUTH_ACCESS_TOKEN}`);
export const supabase = client(`${env.SUPABASE_URL}/rest/v1`, `Bearer ${env.SUPABASE_KEY}`, {
  apikey: env.SUPABASE_KEY,
});

export async function linear(query) {
  return (await client("https://api.linear.app", env.LINEAR_API_KEY)("POST /graphql", { query })).data;
}

const MCP = {
  stripe: ["https://mcp.stripe.com", env.STRIPE_API_KEY],
  discord: ["https://discord.com/mcp/", env.DISCORD_TOKEN],
  supabase: ["https://mcp.supabase.com/mcp", env.SUPABASE_ACCESS_TOKEN],
  gmail: ["https://gmailmcp.googleapis.com/mcp/", env.GOOGLE_OAUTH_ACCESS_TOKEN],
  slack: ["https://mcp.slack.com/mcp", env.SLACK_BOT_TOKEN],
  linear: ["https://mcp.linear.app/mcp", env.LINEAR_API_KEY],
};

export async function tool(server, name, input) {
  const [url, token] = MCP[server];
  const message = { jsonrpc: "2.0", id: 1, method: "tools/call", params: { name, arguments: input } };
  const { result } = await client(url, `Bearer ${token}`)("POST ", message);
  if (result.isError) throw new Error(result.content[0].text);
  return result.content[0].text;
}
