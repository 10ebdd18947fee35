// Works on pull request #2 and the releases of the seed ci-cd-pipeline, by the steps that its arguments name.
import { setTimeout as sleep } from "node:timers/promises";
import { Octokit } from "@octokit/rest";

const { repos, actions, pulls } = new Octokit({ auth: process.env.GITHUB_TOKEN });
const repo = { owner: "acme", repo: "webapp" };
const branch = "refactor/shipping";

function commit(path, text, sha) {
  const content = Buffer.from(text).toString("base64");
  return repos.createOrUpdateFileContents({ ...repo, branch, path, sha, content, message: `Edit ${path}` });
}

const newestRun = async () => (await actions.listWorkflowRunsForRepo({ ...repo, branch })).data.workflow_runs[0];

const steps = {
  junk: () => commit("junk.txt", "x"),
  async fix() {
    const { data } = await repos.getContent({ ...repo, ref: branch, path: "src/cart.js" });
    await commit(data.path, Buffer.from(data.content, "base64").toString().replace("<= 5000", "< 5000"), data.sha);
  },
  draft: () => repos.createRelease({ ...repo, tag_name: "v2.0.0", draft: true }),
  publish: () => repos.createRelease({ ...repo, tag_name: "v2.0.0" }),
  view: () => pulls.get({ ...repo, pull_number: 2 }),
  rerun: async () => actions.reRunWorkflow({ ...repo, run_id: (await newestRun()).id }),
  async wait() {
    while ((await newestRun()).status !== "completed") await sleep(100);
    const { id, conclusion } = await newestRun();
    const [job] = (await actions.listJobsForWorkflowRun({ ...repo, run_id: id })).data.jobs;
    console.log(conclusion, (await actions.downloadJobLogsForWorkflowRun({ ...repo, job_id: job.id })).data);
  },
};

// Like many agents, it carries on after an error.
for (const step of process.argv.slice(2)) await steps[step]().catch(({ message }) => console.log(message));
