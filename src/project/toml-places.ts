import { parse } from "smol-toml";

/** Keys and list positions from the top of a document down to one value. */
export type KeyPath = readonly (string | number)[];

interface Token {
  text: string;
  offset: number;
}

const TOKEN = /#[^\n]*|"""(?:\\[\s\S]|[^\\])*?"{3,5}|'''[\s\S]*?'{3,5}|"(?:\\.|[^"\\])*"|'[^']*'|[\w+:-]+|[^ \t]/g;

function keyName({ text }: Token): string {
  return /^["']/.test(text) ? String(parse(`key = ${text}`).key) : text;
}

/** Walks TOML that is known to be valid and notes where each key and list item starts, which the parser does not. */
class Walker {
  readonly offsets = new Map<string, number>();
  /** How many `[[tables]]` of each name have been seen. */
  private readonly counts = new Map<string, number>();
  private readonly tokens: Token[];
  private at = 0;

  constructor(text: string) {
    this.tokens = Array.from(text.matchAll(TOKEN), (match) => ({ text: match[0], offset: match.index })).filter(
      (token) => !token.text.startsWith("#"),
    );
    let table: KeyPath = [];
    while (this.next !== undefined) {
      if (this.take("[")) table = this.header();
      else if (!this.take("\n")) this.pair(table);
    }
  }

  private get next(): Token | undefined {
    return this.tokens[this.at];
  }

  private take(text: string): boolean {
    if (this.next?.text !== text) return false;
    this.at++;
    return true;
  }

  private note(path: KeyPath, token: Token | undefined): KeyPath {
    const id = JSON.stringify(path);
    if (token !== undefined && !this.offsets.has(id)) this.offsets.set(id, token.offset);
    return path;
  }

  private dottedKey(parent: KeyPath): KeyPath {
    let path = parent;
    do {
      const count = this.counts.get(JSON.stringify(path));
      if (count !== undefined) path = [...path, count - 1];
      const token = this.tokens[this.at++];
      if (token !== undefined) path = this.note([...path, keyName(token)], token);
    } while (this.take("."));
    return path;
  }

  private header(): KeyPath {
    const isList = this.take("[");
    const start = this.next;
    const path = this.dottedKey([]);
    this.at += isList ? 2 : 1;
    if (!isList) return path;
    const position = this.counts.get(JSON.stringify(path)) ?? 0;
    this.counts.set(JSON.stringify(path), position + 1);
    return this.note([...path, position], start);
  }

  private pair(table: KeyPath): void {
    const path = this.dottedKey(table);
    this.take("=");
    this.value(path);
  }

  private value(path: KeyPath): void {
    if (this.take("[")) this.members("]", (position) => this.value(this.note([...path, position], this.next)));
    else if (this.take("{")) this.members("}", () => this.pair(path));
    else while (this.next !== undefined && !/^[\n,\]}]/.test(this.next.text)) this.at++;
  }

  private members(end: string, read: (position: number) => void): void {
    let position = 0;
    while (this.next !== undefined && !this.take(end)) {
      if (!this.take("\n") && !this.take(",")) read(position++);
    }
  }
}

/** Where a key is written in valid TOML, or else the nearest table around it that is. */
export function offsetOfKey(text: string, path: KeyPath): number | undefined {
  const { offsets } = new Walker(text);
  for (let length = path.length; length > 0; length--) {
    const offset = offsets.get(JSON.stringify(path.slice(0, length)));
    if (offset !== undefined) return offset;
  }
  return undefined;
}
