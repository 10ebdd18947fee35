import { printable, printableLine } from "./printable.ts";

/** Text for HTML or XML, in an element or a quoted attribute. What XML cannot hold at all is shown as an escape. */
export function escapeMarkup(text: string): string {
  return printable(text)
    .replace(/[\p{Cs}\ufffe\uffff]/gu, (character) => `\\u${character.charCodeAt(0).toString(16)}`)
    .replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** Text for one line or table cell of Markdown, where it can make no markup, link or mention. */
export function escapeMarkdown(text: string): string {
  return printableLine(text)
    .replace(/[\\`*_[\]<>|&~#$!]/g, "\\$&")
    .replace(/@|:(?=\/\/)|(?<=www)\./gi, "$&\u200b");
}
