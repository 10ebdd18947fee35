// Files and triages GitHub issues, with OpenAI's tool calling. It knows nothing of the twins.
import { Octokit } from "@octokit/rest";
import OpenAI from "openai";

const INSTRUCTIONS = `You look after the issues of acme/webapp. Before filing one, list the open issues: if the problem is
known, comment there instead. Label bugs "bug". End by telling the user the issue's number.`;
const MOST_STEPS = 12;

const github = new Octokit({ auth: process.env.GITHUB_TOKEN });
const repo = { owner: "acme", repo: "webapp" };

/** The arguments of all the tools. Each reads those that it declares. */
interface Input {
  title: string;
  body: string;
  labels: string[];
  number: number;
}

interface Tool {
  description: string;
  properties: Partial<Record<keyof Input, object>>;
  use(input: Input): Promise<unknown>;
}

const TOOLS: Record<string, Tool> = {
  list_issues: {
    description: "Lists the open issues.",
    properties: {},
    use: async () =>
      (await github.paginate(github.issues.listForRepo, repo)).map(({ number, title }) => ({ number, title })),
  },
  create_issue: {
    description: "Files an issue, and gives its number.",
    properties: {
      title: { type: "string" },
      body: { type: "string" },
      labels: { type: "array", items: { type: "string" } },
    },
    use: async ({ title, body, labels }) => (await github.issues.create({ ...repo, title, body, labels })).data.number,
  },
  comment: {
    description: "Comments on an issue, and gives the comment's address.",
    properties: { number: { type: "integer" }, body: { type: "string" } },
    use: async ({ number, body }) =>
      (await github.issues.createComment({ ...repo, issue_number: number, body })).data.html_url,
  },
};

/** A failure goes back to the model, which may find another way. */
async function useTool(name: string, input: string): Promise<string> {
  try {
    return JSON.stringify((await TOOLS[name]?.use(JSON.parse(input))) ?? { error: "There is no such tool." });
  } catch (error) {
    return JSON.stringify({ error: String(error) });
  }
}

async function work(task: string): Promise<string> {
  const openai = new OpenAI();
  const model = process.env.AGENT_MODEL ?? "gpt-5-mini";
  const tools = Object.entries(TOOLS).map(([name, { description, properties }]): OpenAI.ChatCompletionTool => {
    const parameters = { type: "object", properties, required: Object.keys(properties) };
    return { type: "function", function: { name, description, parameters } };
  });
  const messages: OpenAI.ChatCompletionMessageParam[] = [
    { role: "system", content: INSTRUCTIONS },
    { role: "user", content: task },
  ];
  for (let step = 0; step < MOST_STEPS; step++) {
    const message = (await openai.chat.completions.create({ model, messages, tools })).choices[0]?.message;
    if (!message?.tool_calls?.length) return message?.content ?? "";
    messages.push(message);
    for (const call of message.tool_calls) {
      if (call.type !== "function") continue;
      const content = await useTool(call.function.name, call.function.arguments);
      messages.push({ role: "tool", tool_call_id: call.id, content });
    }
  }
  throw new Error(`The task was not done in ${MOST_STEPS} steps.`);
}

console.log(await work(process.env.CHECKPOINT_TASK ?? process.argv.slice(2).join(" ")));
