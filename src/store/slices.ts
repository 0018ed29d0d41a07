// Reading a part of a file. No descriptor is held between reads, so a merge can be in the middle of
// thousands of files.
import { closeSync, openSync, readSync } from "node:fs";
import { DamagedFileError } from "./files.js";

export interface Slice {
  readonly path: string;
  readonly offset: number;
  readonly bytes: number;
}

const BUFFER_BYTES = 1 << 20;

/** In pieces, each of which the next overwrites. */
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
    if (read === 0) throw new DamagedFileError(path, "it ends too early");
    done += read;
    yield buffer.subarray(0, read);
  }
}

/** Each line without its end, with a character for each byte, so that lengths are sizes. */
export function* linesOf(pieces: Iterable<Buffer>): Generator<string> {
  let rest = "";
  for (const bytes of pieces) {
    const lines = bytes.toString("latin1").split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    yield* lines;
  }
}

/** The same for CSV, where a line end inside quotes ends no row. */
export function* rowLinesOf(pieces: Iterable<Buffer>): Generator<string> {
  let open: string | null = null;
  for (const line of linesOf(pieces)) {
    const row: string = open === null ? line : `${open}\n${line}`;
    open = row.includes('"') && row.split('"').length % 2 === 0 ? row : null;
    if (open === null) yield row;
  }
}

/** What such a line says. */
export function decoded(line: string): string {
  return Buffer.from(line, "latin1").toString();
}
