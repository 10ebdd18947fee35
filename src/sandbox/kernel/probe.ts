import { execFile } from "node:child_process";
import { delimiter, isAbsolute } from "node:path";
import { promisify } from "node:util";
import { describeError } from "../../errors.ts";
import { findProgram } from "../../process/find-program.ts";
import { printableLine } from "../../text/printable.ts";
import { resolverSettings } from "./dns.ts";
import { type Method, Namespace } from "./namespace.ts";
import { keepSpare } from "./spare.ts";

/** `ip` is often outside an ordinary user's PATH. */
const SYSTEM_FOLDERS = ["/usr/sbin", "/sbin", "/usr/bin", "/bin"];

const PERMISSION_FIX =
  "On Ubuntu, run `sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0`; in Docker, pass " +
  "`--security-opt seccomp=unconfined`; elsewhere, set the sysctl user.max_user_namespaces above 0.";

export type KernelProbe = { ok: true; method: Method } | { ok: false; reason: string; fix: string };

let probed: Promise<KernelProbe> | undefined;

/** Whether kernel isolation works here, found once per process by making a namespace and entering it. */
export function probeKernelIsolation(): Promise<KernelProbe> {
  probed ??= probe();
  return probed;
}

async function probe(): Promise<KernelProbe> {
  if (process.platform !== "linux") {
    return { ok: false, reason: "it needs Linux", fix: "Run Checkpoint in a Linux container or in Linux CI." };
  }
  const [unshare, nsenter, ip] = ["unshare", "nsenter", "ip"].map(findSystemProgram);
  if (unshare === undefined || nsenter === undefined) {
    return { ok: false, reason: "unshare or nsenter is not installed", fix: "Install util-linux 2.35 or later." };
  }
  if (ip === undefined) return { ok: false, reason: "ip is not installed", fix: "Install iproute2." };
  if (resolverSettings().nameservers.length === 0) {
    const reason = "/etc/resolv.conf names only link-local nameservers";
    return { ok: false, reason, fix: "Add a nameserver with an ordinary address." };
  }

  let reason = "";
  for (const asUser of process.getuid?.() === 0 ? [false, true] : [true]) {
    const method = { unshare, nsenter, ip, asUser };
    try {
      await tryOut(method);
      return { ok: true, method };
    } catch (error) {
      reason = printableLine(describeError(error).split("\n", 1)[0] ?? "");
    }
  }
  const isForbidden = /not permitted|denied|no space/i.test(reason);
  const fix = isForbidden ? PERMISSION_FIX : "It needs Linux 4.17, util-linux 2.35 and iproute2 4.17, or later ones.";
  return { ok: false, reason, fix };
}

async function tryOut(method: Method): Promise<void> {
  const namespace = new Namespace(method);
  try {
    await namespace.built;
    for (const address of namespace.resolver.nameservers) (await namespace.dnsSocket(address)).close();
    const [command = "", ...args] = namespace.launch([method.nsenter, "--version"]);
    await promisify(execFile)(command, args, { env: {}, timeout: 60_000 }).catch((error) => {
      throw new Error(error.stderr || error.message);
    });
    keepSpare(namespace);
  } catch (error) {
    await namespace.close();
    throw error;
  }
}

function findSystemProgram(name: string): string | undefined {
  const folders = [...(process.env.PATH ?? "").split(delimiter).filter(isAbsolute), ...SYSTEM_FOLDERS];
  return findProgram(name, { cwd: "/", env: { PATH: folders.join(delimiter) } });
}
