import { type Environment, findProgram, windowsVariable } from "./find-program.ts";

export interface WindowsCommand {
  program: string;
  args: string[];
  /** The arguments are quoted already. */
  verbatim: boolean;
}

const escapeForCmd = (text: string): string => text.replace(/[()[\]%!^"`<>&|;, *?]/g, "^$&");

/** Doubled quotes keep cmd.exe's idea of what is quoted in step with the program's when a script passes `%*` on. */
function quoteArgument(argument: string): string {
  if (/[\r\n]/.test(argument)) throw new Error("a .cmd or .bat file cannot take an argument with a line break");
  const doubled = argument.replace(/(\\*)("?)/g, (match, slashes: string, quote: string, at: number) =>
    quote !== "" || at + match.length === argument.length ? slashes + slashes + quote + quote : match,
  );
  return escapeForCmd(`"${doubled}"`);
}

/** Windows runs .cmd and .bat files, such as npm's shims, only through cmd.exe, which must take no text for syntax. */
export function windowsCommand([name = "", ...args]: readonly string[], cwd: string, env: Environment): WindowsCommand {
  const program = findProgram(name, { cwd, env, windows: true }) ?? name;
  if (!/\.(cmd|bat)$/i.test(program)) return { program, args, verbatim: false };
  const line = [escapeForCmd(program), ...args.map(quoteArgument)].join(" ");
  const shell = windowsVariable(env, "COMSPEC") ?? "cmd.exe";
  return { program: shell, args: ["/d", "/v:off", "/s", "/c", `"${line}"`], verbatim: true };
}
