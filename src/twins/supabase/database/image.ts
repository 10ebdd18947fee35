import type { PGlite } from "@electric-sql/pglite";

/** The parts of Emscripten's in-memory file system that hold state. */
interface FileNode {
  contents?: Int8Array | Uint8Array | Record<string, FileNode>;
  usedBytes?: number;
  name_next?: FileNode | null;
}

interface FileStream {
  node: FileNode;
  shared: object;
}

type Write = (stream: FileStream, ...rest: unknown[]) => number;

interface Internals {
  FS: { nameTable: (FileNode | null | undefined)[]; streams: (FileStream | null)[] };
  MEMFS: { ops_table: { file: { stream: { write: Write } } }; stream_ops: { write: Write } };
}

const PAGE = 64 * 1024;
const BLANK = Buffer.alloc(PAGE);

/** File contents that an image holds. They are copied on the first write. */
const held = new WeakSet<object>();

function internalsOf(postgres: PGlite): Internals {
  return postgres.Module as unknown as Internals;
}

/** Must be called once before any image is taken. */
export function copyFilesOnWrite(postgres: PGlite): void {
  const { ops_table, stream_ops } = internalsOf(postgres).MEMFS;
  const { write } = stream_ops;
  stream_ops.write = (stream, ...rest) => {
    const { node } = stream;
    if (ArrayBuffer.isView(node.contents) && held.has(node.contents)) node.contents = new Uint8Array(node.contents);
    return write(stream, ...rest);
  };
  ops_table.file.stream.write = stream_ops.write;
}

export function onFileWrite(postgres: PGlite, listener: (bytes: number) => void): void {
  const { ops_table, stream_ops } = internalsOf(postgres).MEMFS;
  const { write } = stream_ops;
  stream_ops.write = (stream, ...rest) => {
    const bytes = write(stream, ...rest);
    listener(bytes);
    return bytes;
  };
  ops_table.file.stream.write = stream_ops.write;
}

export function fileBytes(postgres: PGlite): number {
  let bytes = 0;
  for (const first of internalsOf(postgres).FS.nameTable)
    for (let node = first; node; node = node.name_next) bytes += node.usedBytes ?? 0;
  return bytes;
}

function copyOf(node: FileNode): FileNode {
  const { contents } = node;
  if (ArrayBuffer.isView(contents)) held.add(contents);
  return contents === undefined || ArrayBuffer.isView(contents) ? { ...node } : { ...node, contents: { ...contents } };
}

function saveFiles({ FS }: Internals): () => void {
  const [names, streams] = [[...FS.nameTable], [...FS.streams]];
  const positions = streams.map((stream) => ({ ...stream?.shared }));
  const nodes = new Map<FileNode, FileNode>();
  for (const first of names) for (let node = first; node; node = node.name_next) nodes.set(node, copyOf(node));
  const open = streams.map((stream) => ({ ...stream }));
  return () => {
    for (const [node, saved] of nodes) Object.assign(node, copyOf(saved));
    [FS.nameTable, FS.streams] = [[...names], [...streams]];
    for (const [at, stream] of streams.entries()) {
      if (stream) Object.assign(Object.assign(stream, open[at]).shared, positions[at]);
    }
  };
}

function pagesOf({ Module: { HEAPU8 } }: PGlite): Buffer[] {
  return Array.from({ length: HEAPU8.length / PAGE }, (_, at) => Buffer.from(HEAPU8.buffer, at * PAGE, PAGE));
}

/**
 * Saves an idle Postgres whole, its memory and its files, and gives the function that puts it back. Undoing a run in
 * SQL would mean listing all that a run can change; this cannot miss a sequence, a role, a setting or a cache.
 */
export function takeImage(postgres: PGlite): () => void {
  const saved = pagesOf(postgres).map((page) => (page.equals(BLANK) ? BLANK : Buffer.from(page)));
  const restoreFiles = saveFiles(internalsOf(postgres));
  return () => {
    for (const [at, page] of pagesOf(postgres).entries()) {
      // Writing a page that was never used would make the system allocate it.
      const wanted = saved[at] ?? BLANK;
      if (wanted !== BLANK || !page.equals(BLANK)) page.set(wanted);
    }
    restoreFiles();
  };
}
