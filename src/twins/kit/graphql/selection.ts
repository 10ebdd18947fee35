import {
  type DocumentNode,
  type FieldNode,
  Kind,
  type OperationDefinitionNode,
  type SelectionNode,
  type SelectionSetNode,
} from "graphql";
import { fragmentsOf } from "./bounds.ts";

/** A top-level field, with every node that asks for it under one key of the result. */
export interface Selected {
  key: string;
  name: string;
  nodes: [FieldNode, ...FieldNode[]];
}

/** The top-level fields in the order they run. It also reads invalid documents, to tell what they attempted. */
export function topLevelFields(
  document: DocumentNode,
  operation: OperationDefinitionNode,
  isIncluded: (node: SelectionNode) => boolean = () => true,
): Selected[] {
  const fragments = fragmentsOf(document);
  const fields = new Map<string, Selected>();

  function collect({ selections }: SelectionSetNode): void {
    for (const node of selections.filter(isIncluded)) {
      if (node.kind === Kind.INLINE_FRAGMENT) {
        collect(node.selectionSet);
      } else if (node.kind === Kind.FRAGMENT_SPREAD) {
        const fragment = fragments.get(node.name.value);
        fragments.delete(node.name.value);
        if (fragment) collect(fragment.selectionSet);
      } else {
        const key = (node.alias ?? node.name).value;
        const known = fields.get(key);
        if (known) known.nodes.push(node);
        else fields.set(key, { key, name: node.name.value, nodes: [node] });
      }
    }
  }

  collect(operation.selectionSet);
  return [...fields.values()];
}
