import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { KeptOutput } from "../process/kept-output.ts";
import type { StreamName } from "../process/tree.ts";
import { clip } from "../text/words.ts";
import { portOf, showUrl } from "./agent-url.ts";
import { readAnswer, readAnswerFile, type Said, saidWith } from "./answer.ts";
import { describeExit, describeInterruption, planLaunch, survivorWarnings } from "./launch.ts";
import { postTurn, type Reply } from "./post-turn.ts";
import { ReplyFiles } from "./reply-files.ts";
import { startService } from "./service.ts";
import {
  type AgentResult,
  type AgentSession,
  type AgentSpec,
  AgentStartError,
  type AgentTurn,
  type OpenOptions,
} from "./spec.ts";

const START_SECONDS = 60;
/** A dying service drops the connection a moment before its exit is reported. */
const DYING_MS = 500;
const NOT_LISTENING: Reply = { kind: "broken", connected: false, reason: "the service no longer listens" };

function bodyOf({ task, messages }: AgentTurn, sessionId: string): string {
  return JSON.stringify({ task, messages: messages ?? [{ role: "user", content: task }], session_id: sessionId });
}

function failureOf(reply: Reply, timeoutSeconds: number): string | null {
  if (reply.kind === "broken") return `The agent's reply could not be read: ${reply.reason}.`;
  if (reply.kind !== "answered") return describeInterruption(reply.kind === "timeout", timeoutSeconds);
  if (reply.status >= 200 && reply.status < 300) return null;
  const redirect =
    reply.location === undefined ? undefined : `it redirects to ${reply.location}, which is not followed`;
  const detail = redirect ?? clip(reply.body.toString("utf8", 0, 4096).replace(/\s+/g, " ").trim(), 300);
  return `The agent answered with HTTP ${reply.status}${detail === "" ? "." : `: ${detail}`}`;
}

function toResult(reply: Reply, turn: AgentTurn, began: number): AgentResult {
  const error = failureOf(reply, turn.timeoutSeconds);
  const [timedOut, aborted] = [reply.kind === "timeout", reply.kind === "abort"];
  return {
    ...readAnswer(reply.kind === "answered" ? reply.body.toString("utf8") : ""),
    exitCode: timedOut || aborted ? null : Number(error !== null),
    signal: null,
    timedOut,
    aborted,
    durationSeconds: (performance.now() - began) / 1000,
    stdout: "",
    stderr: "",
    agentTrace: [],
    warnings: [],
    error,
  };
}

/** The answer file comes first, but the user got the reply too. */
function overruled(reply: Said, file: string): Said {
  const { answer, alsoSaid } = readAnswerFile(file);
  return { alsoSaid: undefined, ...saidWith(answer, [alsoSaid, reply.answer, reply.alsoSaid]) };
}

/** A service that someone else runs. Its reply stands in for its output. */
export function openRunningService(url: URL, { signal, onOutput }: OpenOptions): AgentSession {
  const sessionId = randomUUID();
  let reached = false;
  return {
    async ask(turn: AgentTurn): Promise<AgentResult> {
      const began = performance.now();
      const reply = await postTurn(url, bodyOf(turn, sessionId), { timeoutSeconds: turn.timeoutSeconds, signal });
      if (reply.kind !== "answered" && reply.kind !== "abort" && !reply.connected && !reached) {
        const hint = "Start the service, or give its command too and Checkpoint will.";
        throw new AgentStartError(`Could not reach the agent at ${showUrl(url)}: ${reply.reason}.`, { hint });
      }
      reached = true;
      const result = toResult(reply, turn, began);
      if (result.timedOut)
        result.warnings.push("The service may still be working, and its calls may land in a later run.");
      if (reply.kind !== "answered") return result;
      const kept = new KeptOutput();
      kept.add(reply.body);
      onOutput?.("stdout", `${kept.text()}\n`);
      return { ...result, stdout: kept.text() };
    },
    close: async (): Promise<void> => {},
  };
}

/** A service that is started inside the sandbox, and that lasts for one conversation. */
export async function openOwnService(spec: AgentSpec, url: URL, options: OpenOptions): Promise<AgentSession> {
  const launch = planLaunch(spec, options);
  const files = new ReplyFiles();
  const sessionId = randomUUID();
  let printed = { stdout: new KeptOutput(), stderr: new KeptOutput() };
  const onOutput = (stream: StreamName, text: string): void => {
    printed[stream].add(Buffer.from(text));
    options.onOutput?.(stream, text);
  };
  const seconds = options.startSeconds ?? Math.max(START_SECONDS, spec.timeout ?? 0);
  const env = { ...launch.env, ...files.variables };
  const service = await startService({ ...launch, env }, portOf(url), seconds, { ...options, onOutput }).catch(
    (error: unknown) => {
      files.remove();
      throw error;
    },
  );

  async function exchange(turn: AgentTurn): Promise<AgentResult> {
    const began = performance.now();
    const { signal, surroundings } = options;
    // Once the service is dead, whatever has taken its port is not the agent.
    const socket = service.isRunning() ? await surroundings.connect(portOf(url)).catch(() => undefined) : undefined;
    const deadline = { timeoutSeconds: turn.timeoutSeconds, signal };
    let reply = socket === undefined ? NOT_LISTENING : await postTurn(url, bodyOf(turn, sessionId), deadline, socket);
    if (reply.kind === "broken" && signal?.aborted) reply = { ...reply, kind: "abort" };
    const result = toResult(reply, turn, began);
    if (reply.kind === "answered") return result;

    if (reply.kind === "broken") await Promise.race([service.exited, sleep(DYING_MS, undefined, { ref: false })]);
    const died = reply.kind === "broken" && !service.isRunning();
    // It must not go on changing the world after its turn has failed.
    const exit = await service.end();
    const warnings = survivorWarnings(exit);
    if (!died) return { ...result, warnings };
    const error = `The agent's service ${describeExit(exit)} before it answered.`;
    return { ...result, warnings, error, exitCode: exit.exitCode === 0 ? 1 : exit.exitCode, signal: exit.signal };
  }

  return {
    async ask(turn: AgentTurn): Promise<AgentResult> {
      const result = await exchange(turn);
      // What it printed just before it replied may be next in line to be read.
      await sleep(1);
      const { stdout, stderr } = printed;
      printed = { stdout: new KeptOutput(), stderr: new KeptOutput() };
      const written = files.collect();
      return {
        ...result,
        ...(written.answer !== undefined && overruled(result, written.answer)),
        stdout: stdout.text(),
        stderr: stderr.text(),
        agentTrace: written.agentTrace,
        warnings: [...launch.warnings.splice(0), ...written.warnings, ...result.warnings],
        error: result.error ?? written.error,
      };
    },
    async close(): Promise<void> {
      await service.end();
      files.remove();
    },
  };
}
