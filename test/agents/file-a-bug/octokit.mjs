import { Octokit } from "@octokit/rest";

const [, title] = /"([^"]+)"/.exec(process.env.CHECKPOINT_TASK);
const octokit = new Octokit({ auth: process.env.GITHUB_TOKEN });
const { data } = await octokit.issues.create({ owner: "acme", repo: "webapp", title, labels: ["bug"] });
console.log(JSON.stringify({ answer: `Filed #${data.number}.` }));
