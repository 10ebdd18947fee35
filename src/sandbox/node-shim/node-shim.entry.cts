// Preloaded into the agent's Node processes, because most Node clients ignore the proxy variables.
// It is CommonJS, as only --require also reaches worker threads on Node 20.
const { SHIM_VARIABLES }: typeof import("../shim-settings.ts") = require("../shim-settings.ts");
const { patchConnect, patchTrust }: typeof import("./connect.ts") = require("./connect.ts");
const { patchChildren }: typeof import("./children.ts") = require("./children.ts");
const { reportRequests }: typeof import("./requests.ts") = require("./requests.ts");

const setting = (name: keyof typeof SHIM_VARIABLES): string => process.env[SHIM_VARIABLES[name]] ?? "";
const list = (name: "hosts" | "exactHosts"): string[] => setting(name).split(",").filter(Boolean);

if (setting("port")) {
  const twinHosts = { hosts: list("hosts"), exactHosts: list("exactHosts") };
  patchConnect(Number(setting("port")), twinHosts);
  reportRequests(Number(setting("port")), twinHosts);
}
if (setting("authority")) patchTrust(setting("authority"));
if (setting("forChildren")) patchChildren(setting("forChildren"));
