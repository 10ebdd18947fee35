import { spawn } from "node:child_process";

function opener(url: string): [program: string, args: string[]] {
  if (process.platform === "darwin") return ["open", [url]];
  return process.platform === "win32" ? ["rundll32", ["url.dll,FileProtocolHandler", url]] : ["xdg-open", [url]];
}

/** Resolves to whether the system took the address. That can be as late as when the browser is closed. */
export function openBrowser(url: string): Promise<boolean> {
  const child = spawn(...opener(url), { stdio: "ignore", detached: true, windowsHide: true });
  child.unref();
  return new Promise((resolve) => child.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0)));
}
