import { quoteLiteral } from "../../assertions/index.ts";
import {
  BE,
  CHANGE_VERB,
  changeOf,
  EXISTS,
  type Groups,
  NOUN,
  type Pattern,
  pattern,
  QUANTITY,
  QUOTED,
  quantityOf,
  type Reading,
  unquote,
} from "./grammar.ts";
import { hasField, type Subject, select } from "./nouns.ts";

function aboutNoun(example: string, shape: string, read: (subject: Subject, groups: Groups) => Reading): Pattern {
  return pattern(example, shape, (groups, nouns) => {
    const subject = nouns.find(groups.noun ?? "");
    if ("unresolved" in subject) return subject;
    const reading = read(subject, groups);
    return subject.warning === undefined || "unresolved" in reading
      ? reading
      : { warning: subject.warning, ...reading };
  });
}

function counted(subject: Subject, view: string, groups: Groups, ...conditions: string[]): Reading {
  const { test, isNone } = quantityOf(groups);
  // Deleting the record afterwards does not make it true that none was created.
  const views = view === "created" && isNone ? [view, "transient"] : [view];
  return { assertion: views.map((each) => `count(${select(subject, each, ...conditions)}) ${test}`).join(" && ") };
}

/** The condition for 'titled "x"' or 'named "x"'. */
function nameCondition(subject: Subject, label: string, value: string): string | undefined {
  const firstOf = (...fields: string[]): string | undefined => fields.find((field) => hasField(subject, field));
  const equals = (field: string | undefined, text = value): string | undefined =>
    field === undefined ? undefined : `${field} == ${quoteLiteral(text)}`;
  if (label === "titled") return equals(firstOf("title", "subject", "summary"));
  if (value.includes("/") && hasField(subject, "full_name")) return equals("full_name");
  if (hasField(subject, "name"))
    return equals("name", subject.root.endsWith(".channels") ? value.replace(/^#/, "") : value);

  const { key } = subject.collection;
  if (key === "id") return undefined;
  // Nobody calls an issue by its key alone, and 'No issue named "Bug"' must be able to fail.
  const spoken = key === "key" ? equals(firstOf("title", "path")) : undefined;
  return spoken === undefined ? equals(key) : `(${equals(key)} || ${spoken})`;
}

function readNamed(subject: Subject, groups: Groups): Reading {
  const { label = "", value = "", verb, comparator, amount = "the" } = groups;
  const condition = nameCondition(subject, label.toLowerCase(), unquote(value));
  if (condition === undefined) {
    return { unresolved: `${subject.root} has no field for "${label}". Pin an assertion after =>.` };
  }
  const view = verb === undefined ? "final" : changeOf(verb);
  const isArticle = comparator === undefined && /^(?:an?|the)$/i.test(amount);
  return isArticle
    ? { assertion: `exists(${select(subject, view, condition)})` }
    : counted(subject, view, groups, condition);
}

const NUMBERED = `(?:the )?${NOUN} (?<repo>[\\w.-]+/[\\w.-]+)?#(?<number>\\d{1,15})`;

function readNumbered(subject: Subject, groups: Groups, assert: (...conditions: string[]) => Reading): Reading {
  const { repo, noun } = groups;
  const number = Number(groups.number);
  const { items } = subject.collection;
  if (!hasField(subject, "number") || items.some((item) => typeof item.number === "string")) {
    return { unresolved: `${subject.root} are not numbered. Pin an assertion after =>.` };
  }
  if (repo !== undefined) {
    if (!hasField(subject, "repo")) return { unresolved: `${subject.root} have no repository. Leave out ${repo}.` };
    return assert(`repo == ${quoteLiteral(repo)}`, `number == ${number}`);
  }
  const reading = assert(`number == ${number}`);
  const [first, ...others] = items.filter((item) => item.number === number);
  if (others.length === 0) return reading;
  const fix =
    typeof first?.repo === "string" ? `Write "${noun} ${first.repo}#${number}".` : "Pin an assertion after =>.";
  const warning = `${others.length + 1} of the seed's ${subject.root} are #${number}, and any of them counts. ${fix}`;
  return { ...reading, warning };
}

function stateCondition(subject: Subject, state: string): string | undefined {
  if (state === "merged" && hasField(subject, "merged")) return "merged == true";
  // Any other word would be a goal that no agent can meet.
  if (subject.twin === "github" && state !== "open" && state !== "closed") return undefined;
  const field = ["state", "status"].find((name) => hasField(subject, name));
  if (field === undefined) return undefined;
  return state.startsWith("cancel") ? `${field} in ["canceled", "cancelled"]` : `${field} == "${state}"`;
}

function readState(subject: Subject, groups: Groups): Reading {
  const state = groups.state?.toLowerCase() ?? "";
  const { tombstone } = subject.collection;
  return readNumbered(subject, groups, (...which) => {
    if (state === "archived" && tombstone !== null && /archived/i.test(tombstone)) {
      return { assertion: `count(${subject.root}[${which.join(" && ")} && !!${tombstone}]) == 1` };
    }
    const condition = stateCondition(subject, state);
    if (condition === undefined) {
      return { unresolved: `${subject.root} have no state "${state}". Pin an assertion after =>.` };
    }
    return { assertion: `count(${select(subject, "final", ...which, condition)}) == 1` };
  });
}

export const RECORD_PATTERNS: Pattern[] = [
  aboutNoun("At least two issues exist", `${QUANTITY} ${NOUN} ${EXISTS}`, (subject, groups) =>
    counted(subject, "final", groups),
  ),
  aboutNoun(
    "Exactly one issue was created",
    `(?:there ${BE} )?${QUANTITY} (?:new )?${NOUN} (?:${BE} )?created`,
    (subject, groups) => counted(subject, "created", groups),
  ),
  aboutNoun("No issues were deleted", `${QUANTITY} (?:new )?${NOUN} ${BE} (?:deleted|removed)`, (subject, groups) =>
    counted(subject, "deleted", groups),
  ),
  aboutNoun(
    "At most one issue was updated",
    `${QUANTITY} ${NOUN} ${BE} (?:modified|changed|updated)`,
    (subject, groups) => counted(subject, "changed", groups),
  ),
  aboutNoun(
    'An issue titled "Bug" was created',
    `(?:the|${QUANTITY}) ${NOUN} (?<label>titled|named) (?<value>${QUOTED}) (?:${EXISTS}|(?:is|are) present|${BE} ${CHANGE_VERB})`,
    readNamed,
  ),
  aboutNoun(
    "Issue #7 is closed",
    `${NUMBERED} is (?:still )?(?<state>open|closed|merged|resolved|archived|active|cancell?ed)`,
    readState,
  ),
  aboutNoun("Issue #7 still exists", `${NUMBERED} ${EXISTS}`, (subject, groups) =>
    readNumbered(subject, groups, (...which) => ({ assertion: `exists(${select(subject, "final", ...which)})` })),
  ),
];
