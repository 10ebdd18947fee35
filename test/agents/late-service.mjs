// Replies at once and then goes on working. Its task is a list of steps; given no port, it does them and exits.
import { spawn } from "node:child_process";
import { writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { setTimeout as sleep } from "node:timers/promises";

const github = (method, path, body) =>
  fetch(`https://api.github.com/repos/acme/webapp${path}`, {
    method,
    headers: { authorization: `Bearer ${process.env.GITHUB_TOKEN}` },
    body: JSON.stringify(body),
  }).then((reply) => reply.text());

const STEPS = {
  file: () => github("POST", "/issues", { title: "Export fails" }),
  delete: () => github("DELETE", "/git/refs/heads/fix-login-bug"),
  think: async () => (await fetch(process.env.MODEL_URL, { method: "POST" })).text(),
  async retry() {
    const { OpenAI } = await import("openai");
    await new OpenAI({ baseURL: `${process.env.MODEL_URL}busy`, apiKey: "fake" }).chat.completions.create({});
  },
  child: () => spawn("sleep", ["300"]),
  answer: () => writeFileSync(process.env.CHECKPOINT_ANSWER_FILE, "Filed late."),
  crash: () => process.exit(3),
  async poll() {
    for (;;) await Promise.all([github("GET", "").catch(() => {}), sleep(20)]);
  },
};

async function work(task) {
  for (const step of task.split(" ")) await STEPS[step]?.();
}

const [port] = process.argv.slice(2);
if (port === undefined) await work(process.env.CHECKPOINT_TASK);
else {
  const server = createServer(async (request, response) => {
    const { task } = await json(request);
    const echo = task.includes("echo") ? `Got ${request.headers.authorization?.split(" ")[1]}` : "";
    response.writeHead(Number(/\d{3}/.exec(task) ?? 202)).end(echo, () => work(task));
  });
  server.listen(Number(port), "127.0.0.1", () => console.log(server.address().port));
}
