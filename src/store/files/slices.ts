// Reading a part of a file. The file is closed between reads, so that a merge can be in the middle
// of thousands of files without running out of descriptors.
import { closeSync, openSync, readSync, statSync } from "node:fs";
import { InputError } from "../../core/support/input-error.js";
import { orElse } from "../../core/support/or-else.js";

export interface Slice {
  readonly path: string;
  readonly offset: number;
  readonly bytes: number;
}

const BUFFER_BYTES = 1 << 20;
/** Rows are parsed from smaller blocks, so that their fields are garbage before V8 has to move them. */
export const PARSE_BYTES = 1 << 16;

/** Yields the slice in blocks. They share one buffer, so each block overwrites the one before. */
export function* bytesOf(
  { path, offset, bytes }: Slice,
  bufferBytes: number = BUFFER_BYTES,
): Generator<Buffer<ArrayBuffer>> {
  const buffer = Buffer.allocUnsafe(Math.min(bytes, bufferBytes));
  for (let done = 0; done < bytes; ) {
    const descriptor = openSync(path, "r");
    let read: number;
    try {
      read = readSync(descriptor, buffer, 0, Math.min(buffer.length, bytes - done), offset + done);
    } finally {
      closeSync(descriptor);
    }
    if (read === 0) throw new InputError(`${path} changed while lifelab was reading it.`);
    done += read;
    yield buffer.subarray(0, read);
  }
}

/** Yields each line without its end. The text is Latin-1, so a line's length is its size in bytes. */
export function* linesOf(blocks: Iterable<Buffer>): Generator<string> {
  let rest = "";
  for (const block of blocks) {
    const lines = block.toString("latin1").split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
}

/** Like `linesOf`, but for CSV, where a line end inside quotes does not end the row. */
export function* rowLinesOf(blocks: Iterable<Buffer>): Generator<string> {
  let open: string | null = null;
  for (const line of linesOf(blocks)) {
    const row: string = open === null ? line : `${open}\n${line}`;
    open = endsInsideQuotes(row) ? row : null;
    if (open === null) yield row;
  }
}

export function endsInsideQuotes(csv: string): boolean {
  return csv.includes('"') && csv.split('"').length % 2 === 0;
}

/** Decodes such Latin-1 text as the UTF-8 that it is. */
export function decoded(line: string): string {
  return Buffer.from(line, "latin1").toString();
}

/** The first 64 KB of a file, or "" if it cannot be read. */
export function startOfFile(path: string): string {
  return orElse("", () => {
    const [block] = bytesOf({ path, offset: 0, bytes: statSync(path).size }, 1 << 16);
    return block?.toString() ?? "";
  });
}
