import { clip } from "../text/words.ts";
import { nearestSection, type Section, sectionKind } from "./outline.ts";
import type { Problems } from "./problems.ts";
import { isStraySetting, isTaggedCriterion } from "./signs.ts";
import { startOf } from "./source.ts";

const SECTIONS_HINT =
  "The sections are Task, Criteria, Turns, Config, Setup and Expected. For a heading inside one, use ###.";

/** Reports unknown sections, and criteria or settings that were written where they are not read. Prose has none to lose. */
export function reportMisplaced(sections: Section[], isScenario: boolean, problems: Problems): void {
  const hasCriteria = sections.some(({ kind }) => kind === "criteria");
  for (const section of sections) {
    const lines = section.lines.filter(({ fence }) => fence === null);
    if (section.kind === "unknown") {
      const standsForCriteria = !hasCriteria && /criteri|check|assert/i.test(section.name);
      reportUnknown(section, isScenario, standsForCriteria, problems);
    }
    if (!isScenario || section.kind === "criteria" || section.kind === "config") continue;

    const criterion = lines.find(isTaggedCriterion);
    if (criterion !== undefined) {
      const message = "This criterion is outside the Criteria section, so it is not scored.";
      problems.fatal(startOf(criterion), message, 'Put it under a heading written as "## Criteria".');
    }
    const setting = section.kind === "preamble" || section.kind === "unknown" ? lines.find(isStraySetting) : undefined;
    if (setting !== undefined) {
      const hint = 'Put it between two lines of --- at the very top of the file, or under "## Config".';
      problems.fatal(startOf(setting), "This setting is outside the front matter, so it is not read.", hint);
    }
  }
}

function reportUnknown({ name, place }: Section, isScenario: boolean, isCriteria: boolean, problems: Problems): void {
  const nearest = isCriteria ? "criteria" : nearestSection(name);
  const isLoss = isScenario && nearest !== undefined && sectionKind(nearest) !== "notes";
  const hint = nearest === undefined ? SECTIONS_HINT : `Did you mean "## ${nearest.replace(/^./, upper)}"?`;
  problems[isLoss ? "fatal" : "error"](place, `The section "${clip(name, 60)}" is unknown, so it is not read.`, hint);
}

function upper(letter: string): string {
  return letter.toUpperCase();
}
