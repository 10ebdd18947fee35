import { BULLET, looksLikeCriterion } from "./criteria.ts";
import type { Outline, Section, SectionLine } from "./outline.ts";
import { settingKey } from "./settings.ts";
import { isBlank, type Line } from "./source.ts";

export function isTaggedCriterion({ text }: Line): boolean {
  return BULLET.test(text) && looksLikeCriterion(text);
}

/** Only in lower case: "Goal: ..." and "Timeout: ..." also start sentences. */
export function isStraySetting({ text }: Line): boolean {
  const key = /^([a-z_-]+):(?:\s|$)/.exec(text)?.[1];
  return key !== undefined && settingKey(key) !== undefined;
}

/** It does not rest on YAML, which may be what is broken. */
function namesSetting({ text }: Line): boolean {
  const key = /^\s*(?:[-*+]\s+)?["']?([\w-]+(?: \w+)?)["']?\s*[:=]/.exec(text)?.[1];
  return key !== undefined && settingKey(key) !== undefined;
}

/** "## Prompt" and "## Checks" are ours too, but any README may have them. */
function hasOurHeading({ kind, name }: Section): boolean {
  return (kind === "task" || kind === "criteria") && /task|criteria/i.test(name);
}

/** The fence around a scenario that was pasted whole from a chat, and so has nothing outside it. */
export function wrappingFence({ sections }: Outline): SectionLine | undefined {
  const lines = sections.flatMap((section) => section.lines).filter((line) => !isBlank(line));
  const isWrapped = sections.length === 1 && lines.every(({ fence }) => fence !== null);
  return isWrapped && lines.some((line) => isTaggedCriterion(line) || isStraySetting(line)) ? lines[0] : undefined;
}

/** Whether a page has a setting, a tagged criterion or a heading of ours. An example in a fenced block is none. */
export function isMeantAsScenario({ frontMatter, sections }: Outline): boolean {
  const isSign = (section: Section, line: SectionLine): boolean => {
    if (section.kind === "config") return namesSetting(line) || isTaggedCriterion(line);
    return line.fence === null && (isTaggedCriterion(line) || (section.kind === "preamble" && isStraySetting(line)));
  };
  return (
    frontMatter.some((line) => /^\S/.test(line.text) && namesSetting(line)) ||
    sections.some((section) => hasOurHeading(section) || section.lines.some((line) => isSign(section, line)))
  );
}
