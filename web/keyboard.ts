import { useEffect } from "react";
import { navigate } from "./router.tsx";
import { SECTIONS } from "./sections.tsx";
import { switchTheme } from "./theme.ts";

export const SHORTCUTS: [keys: string[], action: string][] = [
  [["j"], "Next row"],
  [["k"], "Previous row"],
  [["Enter"], "Open the row"],
  [["/"], "Search runs"],
  [["c"], "Compare with a passing run"],
  [["t"], "Light or dark"],
  ...SECTIONS.map(({ key, title }): [string[], string] => [["g", key], title]),
];

function moveFocus(step: number): void {
  const rows = [...document.querySelectorAll<HTMLElement>("[data-row]")];
  const at = rows.findIndex((row) => row.contains(document.activeElement));
  rows[at < 0 ? 0 : at + step]?.focus();
}

function search(): void {
  if (location.pathname !== "/runs") navigate("/runs");
  requestAnimationFrame(() => document.querySelector<HTMLElement>("input[type=search]")?.focus());
}

export function useShortcuts(showHelp: () => void): void {
  useEffect(() => {
    const actions = new Map([
      ["j", () => moveFocus(1)],
      ["k", () => moveFocus(-1)],
      ["/", search],
      ["c", () => document.querySelector<HTMLElement>("[data-compare]")?.click()],
      ["t", switchTheme],
      ["?", showHelp],
    ]);
    let previous = "";
    function onKey(event: KeyboardEvent): void {
      const { key, target } = event;
      if (event.metaKey || event.ctrlKey || event.altKey || !(target instanceof HTMLElement)) return;
      if (target.closest("dialog")) return;
      if (target.matches("textarea, input:not([type=checkbox])")) {
        if (key === "Escape") target.blur();
        return;
      }
      const section = previous === "g" ? SECTIONS.find((one) => one.key === key) : undefined;
      previous = section ? "" : key;
      const action = section ? () => navigate(section.path) : actions.get(key);
      if (action === undefined) return;
      event.preventDefault();
      action();
    }
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [showHelp]);
}
