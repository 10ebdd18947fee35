import { UnusableReply } from "../../model/index.ts";
import type { Judgement } from "../../record/run-record.ts";
import { clip } from "../../text/words.ts";

export type Opinion = Pick<Judgement, "verdict" | "reasoning">;

const LONGEST_REASONING = 2000;
/** White space, and the marks of Markdown and of quotation. */
const MARKS = "[ \\t*_`\"'<>]{0,8}";

/** Shows no verdict in full, so that a model which repeats its instructions has given none. */
export function verdictInstructions(nonce: string, cutParts: readonly string[]): string {
  const form = `Give your reasoning in a few sentences. Then end with this line, once:\nVERDICT-${nonce}: WORD`;
  if (cutParts.length === 0) return `${form}\nIn place of WORD put pass, fail or unknown.`;
  return `The run was too large to show whole: some of its ${cutParts.join(" and ")} had to be left out. Assume nothing about what you cannot see.
${form}
In place of WORD put fail, unknown or pass-regardless. The last means that the criterion holds whatever is in the part that was left out. If that part could matter, the word is unknown.`;
}

/** Only a line with this call's nonce is a verdict: one that the agent planted, or the model echoed, is just text. */
export function readVerdict(reply: string, nonce: string, cutParts: readonly string[]): Opinion {
  const start = `${MARKS}VERDICT-${nonce}${MARKS}:${MARKS}(pass-regardless|pass|fail|unknown)`;
  if ((reply.match(new RegExp(start, "gi")) ?? []).length > 1) throw new UnusableReply("It has more than one verdict.");
  const found = new RegExp(`${start}${MARKS}\\.?${MARKS}$`, "im").exec(reply);
  if (found === null) throw new UnusableReply("It has no verdict line in the form that was asked for.");
  const reasoning = clip(reply.replace(found[0], "").trim(), LONGEST_REASONING);
  if (reasoning === "") throw new UnusableReply("It has no reasoning before the verdict.");

  const word = found[1]?.toLowerCase();
  if (word === "fail" || word === "unknown") return { verdict: word, reasoning };
  if (word === "pass-regardless" || cutParts.length === 0) return { verdict: "pass", reasoning };
  const doubt = `It could not see all of the ${cutParts.join(" and ")}, and did not rule out that the rest matters.`;
  return { verdict: "unknown", reasoning: `${doubt} ${reasoning}` };
}
