import { createServer } from "node:http";
import { json } from "node:stream/consumers";
import { Octokit } from "@octokit/rest";

const octokit = new Octokit({ auth: process.env.GITHUB_TOKEN });

const server = createServer(async (request, response) => {
  try {
    const [, title] = /"([^"]+)"/.exec((await json(request)).task);
    const { data } = await octokit.issues.create({ owner: "acme", repo: "webapp", title });
    response.end(JSON.stringify({ answer: `Filed #${data.number}.` }));
  } catch (error) {
    response.writeHead(500).end(error.message);
  }
}).listen(Number(process.argv[2] ?? 0), "127.0.0.1", () => console.log(server.address().port));
