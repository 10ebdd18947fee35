import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { join, posix } from "node:path";
import { Command } from "commander";
import { beforeAll, describe, expect, it } from "vitest";
import { COMMANDS } from "../../src/cli/command-list.ts";
import { pages, readPage, root } from "./pages.ts";

const CODE_SPAN = /`([^`]+)`/g;
const FLAG = /(?<=^|[\s[])--?[a-z][a-z-]*/g;

function linksIn(page: string) {
  const links = [
    ...readPage(page)
      .prose.replace(CODE_SPAN, "code")
      .matchAll(/\]\((?!https?:)([^)]+)\)/g),
  ];
  return links.map(([, link]) => {
    const [path, anchor] = link.split("#");
    return { link, anchor, target: path === "" ? page : posix.join(posix.dirname(page), path) };
  });
}

/** As GitHub derives them. */
function anchorsOf(page: string) {
  const headings = [...readPage(page).prose.matchAll(/^#+ (.+)$/gm)].map(([, heading]) => heading.toLowerCase());
  return headings.map((heading) => heading.replace(/[^\w -]/g, "").replaceAll(" ", "-"));
}

describe("links", () => {
  it("lead to a file, and to a heading in it", () => {
    const broken = pages.flatMap((page) =>
      linksIn(page)
        .filter(
          ({ target, anchor }) => !existsSync(join(root, target)) || (anchor && !anchorsOf(target).includes(anchor)),
        )
        .map(({ link }) => `${page}: ${link}`),
    );
    expect(broken).toEqual([]);
  });

  it("lead from the README to every page", () => {
    const linked = ["README.md", "docs/twins/README.md"].flatMap(linksIn).map(({ target }) => target);
    expect(pages.filter((page) => page.startsWith("docs/") && !linked.includes(page))).toEqual([]);
  });
});

describe("commands and flags", () => {
  const program = new Command("checkpoint").enablePositionalOptions().version("", "--version");

  beforeAll(async () => {
    for (const [name, [, load]] of Object.entries(COMMANDS)) (await load()).define(program.command(name));
  });

  const flagsOf = (command: Command) => [
    "-h",
    "--help",
    ...command.options.flatMap(({ short, long }) => [short, long]),
  ];
  const treeOf = (command: Command): Command[] => [command, ...command.commands.flatMap(treeOf)];

  /** What is wrong with the words that follow `checkpoint`. */
  function mistakesIn(line: string) {
    const ours = line.replace(/"[^"]*"|'[^']*'/g, "TEXT").split(/ (?:--|#|&&|\||>) |\)/)[0];
    let command = program;
    for (const word of ours.split(/\s+/)) {
      const named = (name: string) => command.commands.find((each) => each.name() === name);
      const next = named(word) ?? named(command._defaultCommandName);
      const mustBeCommand = command.commands.length > 0 && command.registeredArguments.length === 0;
      if (next === undefined && mustBeCommand && /^[a-z]/.test(word)) return [word];
      if (next === undefined) break;
      command = next;
    }
    return (ours.match(FLAG) ?? []).filter((flag) => !flagsOf(command).includes(flag));
  }

  function linesIn(page: string) {
    const { prose, blocks } = readPage(page);
    const spans = [...prose.matchAll(CODE_SPAN)].map(([, span]) => span.replace(/\s+/g, " "));
    const withoutProgram = spans.filter((span) => Object.hasOwn(COMMANDS, /^(\w+) /.exec(span)?.[1] ?? ""));
    const lines = [...spans, ...blocks.flatMap(({ code }) => code.split("\n"))];
    const calls = lines.flatMap((line) => /(?:^|\$ |\$\(|: |=\S+ |npx \S+ )checkpoint (.+)/.exec(line)?.slice(1) ?? []);
    return { calls: [...calls, ...withoutProgram], loose: spans.filter((span) => /^--[a-z]/.test(span)) };
  }

  it("are told from wrong ones", () => {
    const lines = ["gat", "runs lst", "gate merge a.json --runs 3", 'run -c "x --y" --tag a', "supervise -- x --y"];
    expect(lines.map(mistakesIn)).toEqual([["gat"], ["lst"], ["--runs"], [], []]);
  });

  it("exist as the pages show them", () => {
    const known = treeOf(program).flatMap(flagsOf);
    const ofOtherPrograms = ["--security-opt", "--global", "--gullible"];
    const mistakes = pages.flatMap((page) => {
      const { calls, loose } = linesIn(page);
      const flags = loose.flatMap((span) => span.match(FLAG) ?? []);
      return [
        ...calls.filter((line) => mistakesIn(line).length > 0),
        ...flags.filter((flag) => ![...known, ...ofOtherPrograms].includes(flag)),
      ].map((mistake) => `${page}: ${mistake}`);
    });
    expect(mistakes).toEqual([]);
  });

  it("are all in the manual", () => {
    const shown = pages.flatMap((page) => linesIn(page).calls).map((line) => line.split(" ")[0]);
    expect(Object.keys(COMMANDS).filter((name) => !shown.includes(name))).toEqual([]);
  });
});

it("the twins' collections and coverage are those of the code", () => {
  const { stderr, status } = spawnSync(process.execPath, ["scripts/twin-reference.mjs", "--check"], { cwd: root });
  expect({ stderr: String(stderr), status }).toEqual({ stderr: "", status: 0 });
});
