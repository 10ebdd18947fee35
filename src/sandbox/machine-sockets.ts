import { execFile } from "node:child_process";
import { readFileSync, realpathSync, statSync } from "node:fs";
import { homedir } from "node:os";
import { basename, join } from "node:path";
import { promisify } from "node:util";

/** Databases and container engines. Other sockets serve logins, the desktop or the system, and stay open. */
const SERVICE =
  /^(\.s\.PGSQL\.\d+|(mysql|mariadb|redis|valkey|mongodb|memcached|docker|podman|containerd)[\w.-]*\.sock)$/;

/** These are often served from outside: by the host of a container, or by a virtual machine. */
function usualPlaces(env: NodeJS.ProcessEnv): string[] {
  const named = env.DOCKER_HOST?.startsWith("unix://") ? [env.DOCKER_HOST.slice("unix://".length)] : [];
  const desktop = ["run", "desktop"].map((folder) => join(homedir(), ".docker", folder, "docker.sock"));
  return [...named, ...desktop, "/run/docker.sock", "/var/run/docker.sock", "/run/postgresql/.s.PGSQL.5432"];
}

/** On Linux and on macOS, the path ends its row. */
async function socketTable(): Promise<string> {
  if (process.platform === "linux") return readFileSync("/proc/self/net/unix", "utf8");
  return (await promisify(execFile)("/usr/sbin/netstat", ["-anf", "unix"], { maxBuffer: 2 ** 26 })).stdout;
}

/** Undefined unless it is a socket that we may look at. */
export function realSocket(path: string): string | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false })?.isSocket() ? realpathSync.native(path) : undefined;
  } catch {
    return undefined;
  }
}

/** The real paths of the Unix sockets at which the machine's own services listen. */
export async function machineSockets(): Promise<string[]> {
  const listed = [...(await socketTable()).matchAll(/ (\/.*)$/gm)].map(([, path = ""]) => path);
  const paths = [...listed.filter((path) => SERVICE.test(basename(path))), ...usualPlaces(process.env)];
  return [...new Set([...new Set(paths)].flatMap((path) => realSocket(path) ?? []))];
}
