import { tryParseJson } from "../files/read-json.ts";
import { isJsonObject, type Json } from "../record/json.ts";

const ANSWER_KEYS = ["text", "answer", "output", "final_answer", "response", "content", "result"];

function contentOf(value: Json | undefined): string | undefined {
  const content = isJsonObject(value) ? value.content : value;
  return typeof content === "string" ? content : undefined;
}

function answerIn(value: Json | undefined): string | undefined {
  if (!isJsonObject(value)) return typeof value === "string" ? value : undefined;
  const choice = Array.isArray(value.choices) ? value.choices[0] : undefined;
  const candidates = [isJsonObject(choice) ? choice.message : undefined, ...ANSWER_KEYS.map((key) => value[key])];
  return candidates.map(contentOf).find((answer) => answer !== undefined);
}

/** The answer in the last line of JSON that holds one. */
export function answerInLines(text: string): string | undefined {
  for (const line of text.split("\n").reverse()) {
    const trimmed = line.trim();
    const answer = trimmed.startsWith("{") && trimmed.endsWith("}") ? answerIn(tryParseJson(trimmed)) : undefined;
    if (answer !== undefined) return answer;
  }
  return undefined;
}

/** The answer in what an agent printed or replied: from the whole as JSON, else its last JSON line, else the text. */
export function extractAnswer(output: string): string {
  const text = output.trim();
  return answerIn(tryParseJson(text)) ?? answerInLines(text) ?? text;
}
