const KEY = "checkpoint.theme";

export function restoreTheme(): void {
  const chosen = localStorage.getItem(KEY);
  if (chosen === null) delete document.documentElement.dataset.theme;
  else document.documentElement.dataset.theme = chosen;
}

/** Switching back to what the system uses follows the system again. */
export function switchTheme(): void {
  const ofSystem = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
  const next = (localStorage.getItem(KEY) ?? ofSystem) === "dark" ? "light" : "dark";
  if (next === ofSystem) localStorage.removeItem(KEY);
  else localStorage.setItem(KEY, next);
  restoreTheme();
}
