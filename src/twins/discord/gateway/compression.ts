import { constants, deflateRawSync } from "node:zlib";

export type Encoder = (frame: string) => string | Buffer;

const ZLIB_HEADER = Buffer.from([0x78, 0x9c]);
/** The magic number, no optional fields, and a window of 128 KiB (RFC 8878, 3.1.1). */
const ZSTD_HEADER = Buffer.from([0x28, 0xb5, 0x2f, 0xfd, 0x00, 0x38]);
const ZSTD_BLOCK_BYTES = 128 * 1024;

/** Blocks that refer to nothing before them are valid anywhere in a stream, so no compressor need be kept. */
function zlibBlocks(bytes: Buffer): Buffer[] {
  return [deflateRawSync(bytes, { finishFlush: constants.Z_SYNC_FLUSH })];
}

/** Node 20 has no Zstandard, but the format allows blocks that are stored as they are. */
function zstdBlocks(bytes: Buffer): Buffer[] {
  const blocks: Buffer[] = [];
  for (let at = 0; at < bytes.length; at += ZSTD_BLOCK_BYTES) {
    const block = bytes.subarray(at, at + ZSTD_BLOCK_BYTES);
    const header = Buffer.alloc(3);
    header.writeUIntLE(block.length << 3, 0, 3);
    blocks.push(header, block);
  }
  return blocks;
}

function stream(header: Buffer, blocksOf: (bytes: Buffer) => Buffer[]): Encoder {
  const unsent = [header];
  return (frame) => Buffer.concat([...unsent.splice(0), ...blocksOf(Buffer.from(frame))]);
}

/** For one connection, by its `compress` parameter. Discord leaves frames plain if it does not know the name. */
export function encoderFor(compression: string | null): Encoder {
  if (compression === "zlib-stream") return stream(ZLIB_HEADER, zlibBlocks);
  return compression === "zstd-stream" ? stream(ZSTD_HEADER, zstdBlocks) : (frame) => frame;
}
