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
