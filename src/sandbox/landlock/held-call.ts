import { closeSync, openSync, readFileSync, readlinkSync, readSync } from "node:fs";
import { constants } from "node:os";
import { systemCode } from "../../errors.ts";
import { SYSCALLS, WATCHED, type Watched } from "./filter.ts";
import { ints, type Libc } from "./libc.ts";
import { type InternetAddress, LONGEST_ADDRESS, readAddress } from "./socket-address.ts";

/** From linux/seccomp.h. */
const [NOTIF_RECV, NOTIF_SEND, NOTIF_ID_VALID, NOTIF_ADDFD] = [0xc0502100, 0xc0182101, 0x40082102, 0x40182103];
const [FLAG_CONTINUE, FLAG_SETFD] = [1, 1];
const SOCKET_TYPES = { tcp: 1, udp: 2 };
const [O_NONBLOCK, O_CLOEXEC, F_SETFL, MSG_FASTOPEN] = [0x800, 0x80000, 4, 0x20000000];
const [MESSAGE_SIZE, MOST_MESSAGES, UNIX_ADDRESS_SIZE] = [64, 1024, 110];

/** With `proceed`, the call goes ahead as the agent's own, and so Landlock judges it. */
export type Decision = "proceed" | "succeed" | keyof typeof constants.errno;

export interface Replacement {
  /** The socket's own. */
  port: number;
  inode: string;
  isBlocking: boolean;
}

/** A system call on a socket, which waits in the kernel until it is answered. See seccomp_unotify(2). */
export class HeldCall {
  readonly name: Watched | undefined;
  readonly #libc: Libc;
  readonly #listener: number;
  readonly #notice = Buffer.alloc(80);

  /** Throws if the caller has been interrupted in the meantime. */
  constructor(libc: Libc, listener: number) {
    this.#libc = libc;
    this.#listener = listener;
    libc.call("ioctl", listener, NOTIF_RECV, this.#notice);
    this.name = WATCHED.find((name) => SYSCALLS?.[name] === this.#notice.readInt32LE(16));
  }

  /**
   * The socket's protocol, such as TCP or UDPv6, and where on the internet the call connects or sends to. Each is
   * missing if the system keeps it from us.
   */
  inspect(): { protocol?: string; destinations?: InternetAddress[] } {
    let protocol: string | undefined;
    try {
      protocol = this.#protocol();
      const isLocal = this.name === "listen" || /^(UNIX|NETLINK)/.test(protocol);
      return { protocol, destinations: isLocal ? [] : this.#destinations() };
    } catch {
      return { protocol };
    }
  }

  #protocol(): string {
    const name = Buffer.alloc(32);
    const path = Buffer.from(`${this.#proc(`fd/${this.#descriptor}`)}\0`);
    const length = this.#libc.call("getxattr", path, Buffer.from("system.sockprotoname\0"), name, name.length);
    return name.toString("latin1", 0, length - 1);
  }

  get inode(): string {
    return inodeAt(this.#proc(`fd/${this.#descriptor}`));
  }

  /** A send that also connects, and that Landlock does not check. */
  get isFastOpen(): boolean {
    const isSend = this.name?.startsWith("send") === true;
    return isSend && (this.#int(this.name === "sendmsg" ? 2 : 3) & MSG_FASTOPEN) !== 0;
  }

  /** For a connection to a Unix socket, a path by which this process finds that socket. */
  socketPath(): string | undefined {
    try {
      const address = this.#withMemory((read) => read(this.#argument(1), Math.min(this.#int(2), UNIX_ADDRESS_SIZE)));
      const [path = ""] = address.toString("utf8", 2).split("\0", 1);
      return path.startsWith("/") ? path : this.#proc(`cwd/${path}`);
    } catch {
      return undefined;
    }
  }

  #destinations(): InternetAddress[] {
    return this.#withMemory((read) => {
      const address = (at: bigint, length: number): InternetAddress | [] =>
        readAddress(read(at, Math.min(length, LONGEST_ADDRESS))) ?? [];
      if (this.name === "connect") return [address(this.#argument(1), this.#int(2))].flat();
      if (this.name === "sendto") return [address(this.#argument(4), this.#int(5))].flat();
      const count = this.name === "sendmsg" ? 1 : Math.min(this.#int(2), MOST_MESSAGES);
      const headers = Array.from({ length: count }, (_, at) => read(this.#argument(1) + BigInt(at * MESSAGE_SIZE), 12));
      return headers.flatMap((header) => address(header.readBigUInt64LE(0), header.readInt32LE(8)));
    });
  }

  #withMemory<Result>(use: (read: (at: bigint, length: number) => Buffer) => Result): Result {
    const memory = openSync(this.#proc("mem"), "r");
    try {
      return use((at, length) => {
        const bytes = Buffer.alloc(at === 0n ? 0 : Math.max(0, length));
        // Some processors keep a tag in a pointer's top byte.
        return bytes.subarray(0, readSync(memory, bytes, 0, bytes.length, BigInt.asUintN(56, at)));
      });
    } finally {
      closeSync(memory);
    }
  }

  /** False once the caller has been killed. */
  get isWaiting(): boolean {
    try {
      return this.#libc.call("ioctl", this.#listener, NOTIF_ID_VALID, this.#id) === 0;
    } catch {
      return false;
    }
  }

  answer(decision: Decision): void {
    const error = decision === "proceed" || decision === "succeed" ? 0 : -constants.errno[decision];
    const response = ints(0, 0, error, decision === "proceed" ? FLAG_CONTINUE : 0);
    this.#libc.call("ioctl", this.#listener, NOTIF_SEND, Buffer.concat([this.#id, response]));
  }

  /** Connects for the caller, and puts that socket in the place of its own. */
  replaceSocket({ family, bytes }: InternetAddress, type: keyof typeof SOCKET_TYPES): Replacement {
    const info = readFileSync(this.#proc(`fdinfo/${this.#descriptor}`), "latin1");
    const flags = Number.parseInt(/^flags:\s*(\d+)/m.exec(info)?.[1] ?? "0", 8);
    const libc = this.#libc;
    const socket = libc.call("socket", family, SOCKET_TYPES[type] | O_NONBLOCK | O_CLOEXEC, 0);
    try {
      try {
        libc.call("connect", socket, bytes, bytes.length);
      } catch (error) {
        if (systemCode(error) !== "EINPROGRESS") throw error;
      }
      const own = Buffer.alloc(LONGEST_ADDRESS);
      libc.call("getsockname", socket, own, ints(own.length));
      // A write to a blocking socket waits for the connection by itself.
      libc.call("fcntl", socket, F_SETFL, flags & O_NONBLOCK);
      const replacement = ints(FLAG_SETFD, socket, this.#descriptor, flags & O_CLOEXEC);
      libc.call("ioctl", this.#listener, NOTIF_ADDFD, Buffer.concat([this.#id, replacement]));
      const isBlocking = (flags & O_NONBLOCK) === 0;
      return { port: own.readUInt16BE(2), inode: inodeAt(`/proc/self/fd/${socket}`), isBlocking };
    } finally {
      libc.call("close", socket);
    }
  }

  get #id(): Buffer {
    return this.#notice.subarray(0, 8);
  }

  get #descriptor(): number {
    return this.#int(0);
  }

  #argument(at: number): bigint {
    return this.#notice.readBigUInt64LE(32 + at * 8);
  }

  #int(at: number): number {
    return this.#notice.readInt32LE(32 + at * 8);
  }

  #proc(path: string): string {
    return `/proc/${this.#notice.readUInt32LE(8)}/${path}`;
  }
}

function inodeAt(path: string): string {
  return readlinkSync(path).replace(/\D/g, "");
}
