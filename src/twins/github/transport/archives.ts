import { crc32, gzipSync } from "node:zlib";
import { gap } from "../../kit/errors.ts";

export interface Archived {
  /** A folder's ends in a slash. */
  path: string;
  /** As Unix writes it, with the type. */
  mode: number;
  bytes: Buffer;
}

const BLOCK = 512;
const LINK = 0o120000;

function tarEntry(path: string, mode: number, type: string, bytes: Buffer, time: number, target = ""): Buffer[] {
  const header = Buffer.alloc(BLOCK);
  const octal = (value: number, at: number, length: number): number =>
    header.write(value.toString(8).padStart(length - 1, "0"), at);
  header.write(path, 0, 100);
  for (const [value, at, length] of [
    [mode, 100, 8],
    [0, 108, 8],
    [0, 116, 8],
    [bytes.length, 124, 12],
    [time, 136, 12],
  ] as const)
    octal(value, at, length);
  header.write(`        ${type}`, 148);
  header.write(target, 157, 100);
  header.write("ustar  ", 257);
  // The checksum is taken with spaces in its own place.
  const checksum = header.reduce((sum, byte) => sum + byte, 0);
  header.write(`${checksum.toString(8).padStart(6, "0")}\0`, 148);
  return [header, bytes, Buffer.alloc(-bytes.length & (BLOCK - 1))];
}

/** `time` is in seconds since the epoch. */
export function tarball(files: readonly Archived[], time: number): Buffer {
  const parts = files.flatMap(({ path, mode, bytes }) => {
    const longName =
      Buffer.byteLength(path) > 100 ? tarEntry("././@LongLink", 0, "L", Buffer.from(`${path}\0`), 0) : [];
    if (mode === LINK) return [...longName, ...tarEntry(path, 0o777, "2", Buffer.alloc(0), time, bytes.toString())];
    return [...longName, ...tarEntry(path, mode & 0o777, path.endsWith("/") ? "5" : "0", bytes, time)];
  });
  return gzipSync(Buffer.concat([...parts, Buffer.alloc(2 * BLOCK)]));
}

/** Little-endian numbers, each given as its value and its width in bytes. */
function fields(...numbers: [value: number, width: number][]): Buffer {
  return Buffer.concat(
    numbers.map(([value, width]) => {
      const bytes = Buffer.alloc(width);
      bytes.writeUIntLE(value, 0, width);
      return bytes;
    }),
  );
}

const [ZIP_VERSION, MADE_ON_UNIX, UTF8_NAMES, FIRST_DAY] = [20, 0x0314, 0x800, 0x21];

/** Stored, not compressed. */
export function zip(files: readonly Archived[]): Buffer {
  if (files.length > 0xffff) throw gap("a zip of more than 65,535 files");
  const [entries, directory]: [Buffer[], Buffer[]] = [[], []];
  let offset = 0;
  for (const { path, mode, bytes } of files) {
    const name = Buffer.from(path);
    const about = fields(
      [ZIP_VERSION, 2],
      [UTF8_NAMES, 2],
      [0, 4],
      [FIRST_DAY, 2],
      [crc32(bytes), 4],
      [bytes.length, 4],
      [bytes.length, 4],
      [name.length, 2],
      [0, 2],
    );
    const entry = Buffer.concat([fields([0x04034b50, 4]), about, name, bytes]);
    entries.push(entry);
    directory.push(
      fields([0x02014b50, 4], [MADE_ON_UNIX, 2]),
      about,
      fields([0, 6], [mode * 0x10000, 4], [offset, 4]),
      name,
    );
    offset += entry.length;
  }
  const listing = Buffer.concat(directory);
  const end = fields(
    [0x06054b50, 4],
    [0, 4],
    [files.length, 2],
    [files.length, 2],
    [listing.length, 4],
    [offset, 4],
    [0, 2],
  );
  return Buffer.concat([...entries, listing, end]);
}
