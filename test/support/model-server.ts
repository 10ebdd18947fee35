import { once } from "node:events";
import { createServer, type IncomingHttpHeaders } from "node:http";
import type { AddressInfo } from "node:net";
import { json } from "node:stream/consumers";
import { onTestFinished } from "vitest";

export interface ModelRequest {
  wire: "openai" | "anthropic" | "gemini";
  path: string;
  headers: IncomingHttpHeaders;
  body: ReturnType<typeof JSON.parse>;
  model: string;
  /** The system prompt and every message, as one text. */
  text: string;
  at: number;
}

interface Answer {
  text?: string;
  cutOff?: boolean;
  toolCalls?: { name: string; input: object }[];
}

/** Text, a fuller answer, an HTTP error (to be retried at once, unless it has headers), a raw body, or silence. */
export type Scripted =
  | string
  | Answer
  | { status: number; message?: string; headers?: Record<string, string> }
  | { raw: string }
  | { hang: true };

/** Every reply reports these. */
export const TOKENS = { input: 11, output: 7 };

const WIRES = {
  openai: {
    error: (message: string) => ({ error: { message, type: "server_error", param: null, code: null } }),
    reply: (model: string, { text, cutOff, toolCalls }: Answer) => ({
      id: "chatcmpl-1",
      object: "chat.completion",
      created: 1,
      model,
      choices: [
        {
          index: 0,
          finish_reason: cutOff ? "length" : toolCalls ? "tool_calls" : "stop",
          message: {
            role: "assistant",
            content: text ?? null,
            tool_calls: toolCalls?.map(({ name, input }, at) => ({
              id: `call_${at}`,
              type: "function",
              function: { name, arguments: JSON.stringify(input) },
            })),
          },
        },
      ],
      usage: {
        prompt_tokens: TOKENS.input,
        completion_tokens: TOKENS.output,
        total_tokens: TOKENS.input + TOKENS.output,
      },
    }),
  },
  anthropic: {
    error: (message: string) => ({ type: "error", error: { type: "api_error", message } }),
    reply: (model: string, { text, cutOff, toolCalls }: Answer) => ({
      id: "msg_1",
      type: "message",
      role: "assistant",
      model,
      content: [
        ...(text ? [{ type: "text", text }] : []),
        ...(toolCalls ?? []).map((call, at) => ({ type: "tool_use", id: `toolu_${at}`, ...call })),
      ],
      stop_reason: cutOff ? "max_tokens" : toolCalls ? "tool_use" : "end_turn",
      stop_sequence: null,
      usage: { input_tokens: TOKENS.input, output_tokens: TOKENS.output },
    }),
  },
  gemini: {
    error: (message: string, code: number) => ({ error: { code, message, status: "UNAVAILABLE" } }),
    reply: (_model: string, { text, cutOff }: Answer) => ({
      candidates: [{ content: { role: "model", parts: [{ text }] }, finishReason: cutOff ? "MAX_TOKENS" : "STOP" }],
      usageMetadata: { promptTokenCount: TOKENS.input, candidatesTokenCount: TOKENS.output },
    }),
  },
};

function textsIn(value: unknown, key = ""): string[] {
  if (typeof value === "string") return ["system", "content", "text"].includes(key) ? [value] : [];
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([name, inner]) => textsIn(inner, name));
}

/**
 * A model on loopback until the current test ends, which speaks OpenAI's, Anthropic's and Gemini's formats.
 * A list of replies is given in order, and its last one from then on.
 */
export async function modelServer(script: Scripted[] | ((request: ModelRequest, index: number) => Scripted)) {
  const requests: ModelRequest[] = [];
  const server = createServer(async (incoming, response) => {
    const { url: path = "", headers } = incoming;
    const body: ModelRequest["body"] = await json(incoming);
    const inPath = /models\/(.+):generateContent/.exec(path)?.[1];
    const wire = inPath ? "gemini" : path.endsWith("/messages") ? "anthropic" : "openai";
    const [model, text] = [inPath ?? body.model, textsIn(body).join("\n")];
    const request: ModelRequest = { wire, path, headers, body, model, text, at: Date.now() };
    const index = requests.push(request) - 1;
    const scripted = (Array.isArray(script) ? (script[index] ?? script.at(-1)) : script(request, index)) ?? "";
    const reply = typeof scripted === "string" ? { text: scripted } : scripted;
    if ("hang" in reply) return;
    response.setHeader("content-type", "application/json");
    if ("raw" in reply) response.end(reply.raw);
    else if ("status" in reply) {
      response.writeHead(reply.status, reply.headers ?? { "retry-after": "0" });
      response.end(JSON.stringify(WIRES[wire].error(reply.message ?? "Scripted failure", reply.status)));
    } else response.end(JSON.stringify(WIRES[wire].reply(model, reply)));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => {
    server.closeAllConnections();
    server.close();
  });
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url,
    requests,
    /** Sends all of Checkpoint's own calls here. */
    env: { CHECKPOINT_LLM_BASE_URL: `${url}/v1` },
    /** Sends each provider's calls here, in its own format, from Checkpoint and from the providers' SDKs. */
    providerEnv: {
      OPENAI_BASE_URL: `${url}/v1`,
      OPENAI_API_KEY: "openai-key-for-tests-1",
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: "anthropic-key-for-tests-1",
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: "gemini-key-for-tests-1",
    },
  };
}

/** The reply of a judge that gives this verdict. */
export function verdict({ text }: ModelRequest, word: "pass" | "fail" | "unknown", reasoning = "It is so.") {
  return `${reasoning}\n${/VERDICT-\w+/.exec(text)?.[0]}: ${word}`;
}
