// Handlers declare their parameters only by reading them, so the test listens while they run.
import { vi } from "vitest";
import type { z } from "zod";
import { merged, pathTo, placed, type Shape, shapeOfZod, TEXT } from "./shapes.ts";
import type { Input, Operation } from "./subject.ts";

let current: { operation: Operation; input: Input } | undefined;

/** Adds to the operation's shape whatever is declared while `call` runs. */
export async function listening<Result>(
  operation: Operation,
  input: Input,
  call: () => Promise<Result>,
): Promise<Result> {
  current = operation.isFixed ? undefined : { operation, input };
  try {
    return await call();
  } finally {
    current = undefined;
    vi.clearAllMocks();
  }
}

export function declare(path: string, shape: Shape): void {
  if (current) current.operation.shape = merged(current.operation.shape, placed(path, shape));
}

/** Where this value lies in the body of the call under way. */
export const placeOf = (value: unknown): string | undefined => pathTo(value, current?.input.body ?? {}, "body");

export function declareSchema(path: string, schema: z.ZodType): void {
  if (current) declare(path, shapeOfZod(schema));
}

/** Shows `listener` the arguments of each call to one of an object's or a module's functions. */
export function listen<Owner extends object, Name extends keyof Owner>(
  owner: Owner,
  name: Name,
  listener: Owner[Name] extends (...args: infer Args) => unknown ? (this: Owner, ...args: Args) => void : never,
): void {
  type Any = (...args: unknown[]) => unknown;
  const original = owner[name] as Any;
  vi.spyOn(owner as Record<string, Any>, name as string).mockImplementation(function (this: unknown, ...args) {
    (listener as Any).apply(this, args);
    return original.apply(this, args);
  });
}

/** For handlers that read the query by name. `general` matches the names that every operation takes. */
export function listenToQueries(general = /^$/): void {
  for (const method of ["get", "getAll", "has"] as const) {
    listen(URLSearchParams.prototype, method, (name: string) => {
      if (!general.test(name)) declare(`query.${name}`, TEXT);
    });
  }
}
