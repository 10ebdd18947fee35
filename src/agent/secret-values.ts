import { existsSync } from "node:fs";
import { isAbsolute } from "node:path";
import type { Environment } from "../process/find-program.ts";

/** A shorter value turns up in ordinary text, where replacing it would wreck the record and give the value away. */
export const SHORTEST_SECRET = 8;

const PASSWORD_NAME = /PASSWORD|PASSWD|PASSPHRASE|SECRET|_PWD$|(?:^|_)PASS$/i;
const SECRET_NAME = /(?:KEYS?|TOKEN|CREDENTIALS?|COOKIE|WEBHOOK)(?:_|\d*$)|(?:^|_)(?:AUTH|AUTHORIZATION|PAT|JWT|DSN)$/i;
/** These say where a secret is or what it is called. A webhook's URL is itself the secret. */
const ABOUT_A_SECRET =
  /_(?:FILE|PATH|DIR|ID|NAME|ENV|TYPE|HEADER|ENDPOINT)$|(?<!WEBHOOK)_UR[LI]$|PUBLIC|^GIT_CONFIG_KEY/i;
const PLACEHOLDER =
  /^(?:password|postgres|changeme|disabled|required|optional|undefined|localhost|placeholder|example|(.)\1+)$/i;
const WORD_OR_NUMBER = /^(?:[a-z]{1,15}|[A-Z]{1,15}|[\d.]{1,12})$/;

/** Captures the password. */
export const URL_PASSWORD = /:\/\/[^\s/:@"'<>]{0,256}:([^\s/"<>?#]{1,256})@/;

function isPlausible(value: string): boolean {
  return value.length >= SHORTEST_SECRET && !PLACEHOLDER.test(value) && !(isAbsolute(value) && existsSync(value));
}

function percentDecoded(text: string): string {
  try {
    return decodeURIComponent(text);
  } catch {
    return text;
  }
}

function secretsIn(name: string, value: string): string[] {
  const password = URL_PASSWORD.exec(value)?.[1];
  const passwords = password === undefined ? [] : [password, percentDecoded(password)];
  const looksSecret = PASSWORD_NAME.test(name) || (SECRET_NAME.test(name) && !WORD_OR_NUMBER.test(value));
  if (!looksSecret || ABOUT_A_SECRET.test(name)) return passwords;
  // A key on several lines, a list of keys or "Bearer KEY" is often printed a piece at a time.
  const pieces = value.split(/[\s,]+/).filter((piece) => /^[\w+/=.-]{20,}$/.test(piece));
  return [value, ...pieces, ...passwords];
}

/** The base64 characters that depend on the secret alone, for each of the three offsets that it can have in a text. */
function base64Forms(secret: string): string[] {
  const bytes = Buffer.from(secret);
  return [0, 1, 2].flatMap((offset) => {
    const shifted = Buffer.concat([Buffer.alloc(offset), bytes]);
    const [start, end] = [Math.ceil((offset * 4) / 3), Math.floor((shifted.length * 4) / 3)];
    return [shifted.toString("base64").slice(start, end), shifted.toString("base64url").slice(start, end)];
  });
}

function formsOf(secret: string): string[] {
  const asForm = new URLSearchParams({ s: secret }).toString().slice(2);
  const inUrl = encodeURIComponent(Buffer.from(secret).toString());
  // Python also encodes the punctuation that JavaScript leaves, and by default leaves slashes.
  const strictly = inUrl.replace(/[!'()*]/g, (mark) => `%${mark.charCodeAt(0).toString(16).toUpperCase()}`);
  const encoded = [asForm, inUrl, strictly, strictly.replaceAll("%2F", "/"), strictly.replaceAll("%20", "+")];
  return [
    secret,
    JSON.stringify(secret).slice(1, -1),
    Buffer.from(secret).toString("base64"),
    ...encoded,
    ...base64Forms(secret),
  ];
}

/** Each spelling of each secret in these environments, with the name of the variable that holds it. */
export function findSecrets(sources: readonly Environment[], isOurs: (value: string) => boolean): Map<string, string> {
  const secrets = new Map<string, string>();
  for (const [name, raw = ""] of sources.flatMap((source) => Object.entries(source))) {
    const found = secretsIn(name, raw.trim()).filter((secret) => isPlausible(secret) && !isOurs(secret));
    for (const form of found.flatMap(formsOf)) if (!secrets.has(form)) secrets.set(form, name);
  }
  return secrets;
}
