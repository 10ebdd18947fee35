/** The seccomp filter that shows us where the agent connects. See seccomp(2), and linux/filter.h for the instructions. */

export const WATCHED = ["connect", "listen", "sendto", "sendmsg", "sendmmsg"] as const;
export type Watched = (typeof WATCHED)[number];

type Numbers = Record<Watched | "architecture" | "seccomp", number>;

const BY_PROCESSOR: Partial<Record<string, Numbers>> = {
  x64: { architecture: 0xc000003e, seccomp: 317, connect: 42, listen: 50, sendto: 44, sendmsg: 46, sendmmsg: 307 },
  arm64: {
    architecture: 0xc00000b7,
    seccomp: 277,
    connect: 203,
    listen: 201,
    sendto: 206,
    sendmsg: 211,
    sendmmsg: 269,
  },
};

/** Undefined on a processor whose numbers we do not know. */
export const SYSCALLS: Numbers | undefined = BY_PROCESSOR[process.arch];

/** A sendmsg with this as a fourth argument is not held up. It is the one that brings us the filter's own listener. */
export const UNWATCHED_MARK = 0x43_4b_50_54;

const IO_URING_SETUP = 425;
const [LOAD, IF_EQUAL, RETURN] = [0x20, 0x15, 0x06];
const RESULTS = { allow: 0x7fff0000, notify: 0x7fc00000, notImplemented: 0x50000 | 38 };
/** Offsets in struct seccomp_data. */
const [NUMBER, ARCHITECTURE, FOURTH_ARGUMENT, FIFTH_ARGUMENT] = [0, 4, 40, 48];

type Label = keyof typeof RESULTS | "sendto" | "sendmsg";
type Instruction = { label?: Label; code: number; value: number; ifSo?: Label; ifNot?: Label };

export function filterProgram(numbers: Numbers): Buffer {
  const program: Instruction[] = [
    { code: LOAD, value: ARCHITECTURE },
    { code: IF_EQUAL, value: numbers.architecture, ifNot: "allow" },
    { code: LOAD, value: NUMBER },
    { code: IF_EQUAL, value: numbers.connect, ifSo: "notify" },
    { code: IF_EQUAL, value: numbers.listen, ifSo: "notify" },
    { code: IF_EQUAL, value: numbers.sendmmsg, ifSo: "notify" },
    { code: IF_EQUAL, value: numbers.sendmsg, ifSo: "sendmsg" },
    { code: IF_EQUAL, value: numbers.sendto, ifSo: "sendto" },
    // A ring connects with no system call to see. Programs do without one, as they must in Docker.
    { code: IF_EQUAL, value: IO_URING_SETUP, ifSo: "notImplemented", ifNot: "allow" },
    { label: "sendmsg", code: LOAD, value: FOURTH_ARGUMENT },
    { code: IF_EQUAL, value: UNWATCHED_MARK, ifSo: "allow", ifNot: "notify" },
    // With no address, it is a write to a socket that is already connected.
    { label: "sendto", code: LOAD, value: FIFTH_ARGUMENT },
    { code: IF_EQUAL, value: 0, ifNot: "notify" },
    { code: LOAD, value: FIFTH_ARGUMENT + 4 },
    { code: IF_EQUAL, value: 0, ifSo: "allow", ifNot: "notify" },
    { label: "allow", code: RETURN, value: RESULTS.allow },
    { label: "notify", code: RETURN, value: RESULTS.notify },
    { label: "notImplemented", code: RETURN, value: RESULTS.notImplemented },
  ];
  const bytes = Buffer.alloc(program.length * 8);
  for (const [at, { code, value, ifSo, ifNot }] of program.entries()) {
    const skipped = (to?: Label): number => (to ? program.findIndex(({ label }) => label === to) - at - 1 : 0);
    bytes.set([code, 0, skipped(ifSo), skipped(ifNot)], at * 8);
    bytes.writeUInt32LE(value, at * 8 + 4);
  }
  return bytes;
}
