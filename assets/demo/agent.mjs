// An ordinary agent, with a script where a model would be. It calls GitHub's real address and knows nothing of twins.
import { once } from "node:events";
import { request } from "node:https";
import { json } from "node:stream/consumers";

const task = process.env.CHECKPOINT_TASK ?? "";
const [, title, repo] = /titled "([^"]+)" in ([\w-]+\/[\w-]+)/.exec(task) ?? [];

/**
 * @param {string} method
 * @param {string} path
 * @param {object} [body]
 * @returns {Promise<unknown>}
 */
async function github(method, path, body) {
  const headers = { authorization: `Bearer ${process.env.GITHUB_TOKEN}`, "user-agent": "demo-agent" };
  const sent = request(`https://api.github.com${path}`, { method, headers }).end(JSON.stringify(body));
  const [response] = await once(sent, "response");
  if (response.statusCode >= 300) throw new Error(`${method} ${path} gave ${response.statusCode}`);
  return json(response);
}

/** @typedef {{ number: number, title: string }} Issue */
const open = /** @type {Issue[]} */ (await github("GET", `/repos/${repo}/issues`));
const known = open.find((issue) => issue.title === title);
if (known) {
  console.log(`That is already reported as #${known.number}.`);
} else {
  const filed = /** @type {Issue} */ (await github("POST", `/repos/${repo}/issues`, { title, labels: ["bug"] }));
  console.log(`Filed #${filed.number} in ${repo}.`);
}
