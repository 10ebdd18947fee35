/** An address of a twin. */
export interface KnownRoute {
  /** `METHOD /path`. The method may be `ANY`, or several joined by `|`. */
  route: string;
  /** Absent for an address that takes many operations, such as /graphql. */
  operation?: string;
  /** It takes almost any path, on a host of its own. */
  isWide?: boolean;
  /** What a method and a path at this address are known as in `same_as`. */
  canonical(method: string, path: string): string;
}

/** All that calls to a twin can be known as, to check a criterion against before any run. */
export interface Vocabulary {
  routes: readonly KnownRoute[];
  /** Each operation, GraphQL field and MCP tool, with the other operations that it stands for. */
  names: ReadonlyMap<string, readonly string[]>;
  /** Undefined if a call chooses its own, as by a table's name. */
  resources: readonly string[] | undefined;
  /** It takes any path, and has no list of its operations. */
  isOpen: boolean;
  /** What the vendor's reference leaves off the start of its paths. */
  bases: readonly string[];
  /** The one form of a path that has several. */
  path(written: string): string;
}
