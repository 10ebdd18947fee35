// A user's program, as it could be written against the first release. It must compile against every later one.
import * as checkpoint from "../../src/index.ts";

export async function useEverything(signal: AbortSignal): Promise<unknown[]> {
  const project = checkpoint.loadProject({ cwd: ".", env: {} });
  const scenario = checkpoint.parseFile("a.md");
  const options: checkpoint.RunOptions = {
    project,
    signal,
    agent: {
      command: ["node", "a.js"],
      url: "",
      taskVia: "arg",
      taskEnv: "A",
      taskArg: "-t",
      cwd: ".",
      env: {},
      name: "",
    },
    ...{ intercept: true, egress: "none", allowHosts: ["a.test"], isolation: "proxy" },
    ...{ rateLimit: 1, readOnly: true, timeout: 1, model: "m" },
  };

  const run = await checkpoint.runScenario(scenario, { ...options, seed: "empty", store: false });
  const passed: boolean = run.passed && run.scored && run.score === 100 && run.criteria.every((one) => one.passed);
  const runs = await checkpoint.runScenarios([scenario], { ...options, runs: 2, keepState: true });

  const policy = {
    passThreshold: 80,
    shipMin: 0.8,
    blockMax: 0.5,
    confidence: 0.95,
    regressionDrop: 0.2,
    strict: true,
  };
  const gate = await checkpoint.gate({
    ...options,
    ...policy,
    target: "scenarios",
    adaptive: true,
    maxRuns: 50,
    concurrency: 2,
    baseline: false,
    resume: true,
    queue: "redis://localhost",
    certificate: "c.json",
    junit: "j.xml",
    summary: "s.md",
    onProgress: (scenarios) => scenarios.map(({ passes, total }) => passes / total),
  });
  const verdict: "SHIP" | "BLOCK" | "CONDITIONAL" | "INCONCLUSIVE" | "ERROR" = gate.verdict;
  await checkpoint.gateShard({ ...options, runs: 4, shard: { index: 1, count: 2 }, out: "1.json" });
  await checkpoint.mergeShards(["1.json"], { project, allowConditional: true });

  const tables = { notes: checkpoint.table({ key: (note: { id: number }) => note.id }) };
  const twin = checkpoint.defineTwin({
    name: "notes",
    hosts: ["notes.test"],
    tables,
    collections: {
      notes: checkpoint.collectionsOver<typeof tables>()({ fields: ["id"], from: { notes: (note) => note } }),
    },
    seeds: { one: { description: "", build: ({ state, ids }) => void state.notes.put({ id: ids.next("note") }) } },
    api: {
      routes: [
        {
          route: "GET /{id}",
          op: "read",
          resource: "notes",
          handle: (call) => checkpoint.json(call.state.notes.require(call.param("id"))),
        },
      ],
      catalog: ["POST /"],
    },
    renderError: ({ message, status }) => checkpoint.json({ message }, status),
  });

  const sandbox = await checkpoint.startSandbox({
    twins: ["github"],
    seed: "small-project",
    intercept: true,
    egress: "none",
  });
  await sandbox.close();
  const review = await checkpoint.showReview("id", { project });
  await checkpoint.decideReview("id", { project, verdict: "approved", digest: review.digest, note: "" });

  return [
    [passed, verdict, twin.name, run.final_answer, run.trace[0]?.op, run.views.github?.issues?.items, runs.unscored],
    gate.scenarios.map(({ n, passes, ci_low, ci_high, classification }) => [
      n,
      passes,
      ci_low,
      ci_high,
      classification,
    ]),
    (await checkpoint.check(["scenarios"], { project })).scenarios[0]?.criteria[0]?.role,
    (await checkpoint.chaos("a.md", options)).cases[0]?.outcome,
    (await checkpoint.mutateRun("id", { project })).mutations[0]?.suggestion,
    checkpoint.verifyCertificate("c.json", { key: "k" }).valid,
    checkpoint.assuranceReport({ certificate: "c.json", redteam: "r.json" }).overall,
    (await checkpoint.openRunStore(project.stateDir)).getRun("id").state.github?.changes,
    [
      (await checkpoint.runFlow("a.dvl", { project })).success,
      (await checkpoint.resumeFlow("id", { project })).success,
    ],
    (await checkpoint.validate(["checkpoint.json"], { root: ".", expect: ["out.txt"] })).exit_code,
    (await checkpoint.reportCheckpoint({ progress_pct: 50, summary: "" }, { cwd: "." })).quality_score,
  ];
}
