import { symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, it } from "vitest";
import { tempFolder } from "../../test/support/folders.ts";
import { discoverScenarios } from "./discover.ts";

it("finds each file that may hold a scenario once, in order, outside hidden folders and node_modules", () => {
  const names = ["s/b.md", "s/a b/c.MD", "s/x.json", "s/.git/d.md", "s/node_modules/e.md", "README.md", "shared/f.md"];
  const folder = tempFolder(Object.fromEntries(names.map((name) => [name, ""])));
  symlinkSync(folder, join(folder, "s/up"));
  symlinkSync(join(folder, "s/self"), join(folder, "s/self"));
  symlinkSync(join(folder, "shared"), join(folder, "s/linked"));
  symlinkSync(join(folder, "gone.md"), join(folder, "s/broken.md"));
  expect(discoverScenarios([join(folder, "s/b.md"), join(folder, "s")])).toEqual(
    ["s/a b/c.MD", "s/b.md", "s/broken.md", "s/linked/f.md", "s/self"].map((name) => join(folder, name)),
  );
});

it("refuses a target that does not exist", () => {
  expect(() => discoverScenarios([join(tempFolder(), "nope")])).toThrow("There is no such file or folder.");
});
