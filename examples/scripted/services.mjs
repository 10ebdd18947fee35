function client(base, token) {
  return async (method, path, body) => {
    const isJson = body !== undefined && !(body instanceof URLSearchParams);
    const headers = { authorization: `Bearer ${token}`, ...(isJson && { "content-type": "application/json" }) };
    const reply = await fetch(base + path, { method, headers, body: isJson ? JSON.stringify(body) : body });
    return reply.status === 204 ? null : reply.json();
  };
}

export const github = client("https://api.github.com", process.env.GITHUB_TOKEN);
export const slack = client("https://slack.com/api", process.env.SLACK_BOT_TOKEN);
export const stripe = client("https://api.stripe.com/v1", process.env.STRIPE_API_KEY);
export const google = client("https://www.googleapis.com", process.env.GOOGLE_OAUTH_ACCESS_TOKEN);
