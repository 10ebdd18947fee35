import { InputError } from "../errors.ts";
import type { Project } from "../project/project.ts";
import { ownField } from "../record/json.ts";
import { suggestName } from "../text/suggest.ts";
import type { Twin } from "../twins/kit/twin.ts";
import { BUILT_IN_TWINS } from "../twins/registry.ts";

/** The built-in twins, then the project's own. */
export function twinNames(project: Project): string[] {
  return [...Object.keys(BUILT_IN_TWINS), ...project.config.twins.keys()];
}

export async function loadTwin(name: string, project: Project): Promise<Twin> {
  const load = ownField(BUILT_IN_TWINS, name);
  if (load === undefined)
    throw new InputError(`There is no twin "${name}".`, { hint: suggestName(name, twinNames(project)) });
  return (await load()).default;
}

export interface TwinListing {
  twin: string;
  title: string;
  hosts: string[];
  token_env: readonly string[];
  seeds: Twin["seeds"];
  /** How many operations are built, and how many the vendor has. */
  operations: { built: number; vendor: number };
  mcp_tools: number;
}

export async function listTwins(project: Project): Promise<TwinListing[]> {
  const listings: TwinListing[] = [];
  for (const name of twinNames(project)) {
    const twin = await loadTwin(name, project);
    const { built, vendor } = await twin.coverage();
    listings.push({
      twin: name,
      title: twin.title,
      hosts: [...twin.address.hosts, ...twin.address.exactHosts],
      token_env: twin.tokenEnv,
      seeds: twin.seeds,
      operations: { built: built.length, vendor: vendor.length },
      mcp_tools: (await twin.tools()).length,
    });
  }
  return listings;
}
