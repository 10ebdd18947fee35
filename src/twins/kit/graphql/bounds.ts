import { type DocumentNode, type FragmentDefinitionNode, Kind, type SelectionSetNode, visit } from "graphql";
import { gap, type TwinError } from "../errors.ts";

/** These keep a request from hanging the twin. They are ours and not a vendor's, so passing one is a gap. */
export const BOUNDS = {
  tokens: 30_000,
  depth: 40,
  /** Fields, with every fragment spread out. */
  fields: 20_000,
  /** Validation compares fields of one name in pairs. */
  fieldsOfOneName: 1_000,
  /** Values in one request's result. Text counts once more for every hundred characters. */
  resultValues: 500_000,
  /** Spent resolving one top-level field, for a small result that is costly to compute. */
  seconds: 30,
} as const;

/** Introspection runs on the library's own resolvers, where nothing can be counted, so its lists are estimated. */
const INTROSPECTION_LISTS = new Set(["fields", "inputFields", "args", "enumValues", "interfaces", "possibleTypes"]);
const INTROSPECTION_LIST_LENGTH = 15;

export function overBound(what: string, bound: number): TwinError {
  return gap(`a GraphQL request with more than ${bound} ${what}`);
}

export function fragmentsOf(document: DocumentNode): Map<string, FragmentDefinitionNode> {
  const fragments = document.definitions.filter((definition) => definition.kind === Kind.FRAGMENT_DEFINITION);
  return new Map(fragments.map((fragment) => [fragment.name.value, fragment]));
}

function checkRepeats(document: DocumentNode): void {
  const counts = new Map<string, number>();
  visit(document, {
    Field({ alias, name }) {
      const key = (alias ?? name).value;
      const count = (counts.get(key) ?? 0) + 1;
      if (count > BOUNDS.fieldsOfOneName) throw overBound("fields of one name", BOUNDS.fieldsOfOneName);
      counts.set(key, count);
    },
  });
}

/** Runs before validation, so it must put up with fragments that are unknown or that spread themselves. */
export function checkBounds(document: DocumentNode): void {
  checkRepeats(document);
  const fragments = fragmentsOf(document);
  const open = new Set<string>();
  let size = 0;

  /** `copies` is 0 outside introspection. */
  function walk({ selections }: SelectionSetNode, depth: number, copies: number): void {
    if (depth > BOUNDS.depth) throw overBound("levels", BOUNDS.depth);
    for (const selection of selections) {
      size += copies || 1;
      if (size > BOUNDS.fields) throw overBound("fields", BOUNDS.fields);
      if (selection.kind === Kind.INLINE_FRAGMENT) {
        walk(selection.selectionSet, depth, copies);
        continue;
      }
      const name = selection.name.value;
      if (selection.kind === Kind.FIELD) {
        const within = name.startsWith("__")
          ? 1
          : copies * (INTROSPECTION_LISTS.has(name) ? INTROSPECTION_LIST_LENGTH : 1);
        if (selection.selectionSet) walk(selection.selectionSet, depth + 1, within);
        continue;
      }
      const fragment = fragments.get(name);
      if (fragment === undefined || open.has(name)) continue;
      open.add(name);
      walk(fragment.selectionSet, depth, copies);
      open.delete(name);
    }
  }

  for (const definition of document.definitions) {
    if (definition.kind === Kind.OPERATION_DEFINITION) walk(definition.selectionSet, 1, 0);
  }
}
