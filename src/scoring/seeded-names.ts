// An assertion can name a record or a resource that is not there. As a guard it would then hold whatever the agent did.
import { type Expression, parseAssertion } from "../assertions/index.ts";
import { type Literal, operandsOf } from "../assertions/syntax.ts";
import type { Snapshot } from "../record/state.ts";
import { nearestName } from "../text/suggest.ts";

type Seeds = Readonly<Record<string, Snapshot>>;

interface Mention {
  field: string;
  name: string;
  literal: Literal;
}

const ID_FIELD = /^(id|key|_key|identifier)$|(_id|Id)$/;

function fieldOf(node: Expression): string | undefined {
  if (node.kind !== "path") return undefined;
  const last = node.steps.at(-1) ?? node.head;
  return last.kind === "name" || last.kind === "field" ? last.name : undefined;
}

/** Each string that a field is compared with, as in `id == "a"` or `id in ["a", "b"]`. */
function mentionsIn(node: Expression): Mention[] {
  const filters =
    node.kind === "path" ? node.steps.flatMap((step) => (step.kind === "filter" ? step.predicate : [])) : [];
  const inner = [...operandsOf(node), ...filters].flatMap(mentionsIn);
  if (node.kind !== "compare") return inner;
  const [field, link] = [fieldOf(node.first), node.links[0]];
  if (field === undefined || link === undefined) return inner;
  const { operator, operand } = link;
  const compared = operand.kind === "list" ? operand.items : operator === "==" || operator === "!=" ? [operand] : [];
  const own = compared.flatMap((literal) =>
    literal.kind === "literal" && typeof literal.value === "string" ? { field, name: literal.value, literal } : [],
  );
  return [...own, ...inner];
}

function collectionNames(seeds: Seeds): string[] {
  return Object.values(seeds).flatMap(({ collections }) => Object.keys(collections));
}

/** The Python tool writes the resource `auth_users` as `auth.users`. Offsets in the assertion stay as they are. */
export function withResourcesRespelled(assertion: string, seeds: Seeds): string {
  const known = collectionNames(seeds);
  return mentionsIn(parseAssertion(assertion))
    .filter(({ field, name }) => field === "resource" && !known.includes(name))
    .filter(({ name }) => known.includes(name.replaceAll(".", "_")))
    .reduce(
      (text, { literal: { start, end } }) =>
        text.slice(0, start) + text.slice(start, end).replaceAll(".", "_") + text.slice(end),
      assertion,
    );
}

/** The ids and resources in a guard that no seed has. One that the task gives may be meant for a new record. */
export function unseededNames(
  assertion: string,
  seeds: Seeds,
  task: string,
): { offset: number; message: string; hint: string }[] {
  const known = collectionNames(seeds);
  const isSeeded = (quoted: string): boolean =>
    Object.values(seeds).some(({ collections }) => JSON.stringify(collections).includes(quoted));
  return mentionsIn(parseAssertion(assertion)).flatMap(({ field, name, literal: { start: offset } }) => {
    if (known.length === 0 || name === "" || task.includes(name)) return [];
    const quoted = JSON.stringify(name);
    if (field === "resource" && !known.includes(name)) {
      const message = `No collection is named ${quoted}, so this guard may hold whatever the agent does.`;
      const nearest = nearestName(name, known);
      return { offset, message, hint: nearest ? `Did you mean "${nearest}"?` : "Filter on operation instead." };
    }
    if (!ID_FIELD.test(field) || isSeeded(quoted)) return [];
    const message = `Nothing in the seed has the id ${quoted}, so this guard may hold whatever the agent does.`;
    return { offset, message, hint: "Use an id that the seed has, or compare a name." };
  });
}
