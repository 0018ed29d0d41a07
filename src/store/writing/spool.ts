import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { deserialize, serialize } from "node:v8";
import { crc32 } from "node:zlib";
import { orElse } from "../../core/support/or-else.js";
import { yieldToEventLoop } from "../../core/support/progress.js";
import { matchesRecord } from "../files/checksums.js";
import { saving, WORK_FOLDER } from "../files/output-file.js";
import { type Chunk, OVERFLOW_PREFIX, type Overflow, type Span } from "./chunk.js";

/** A file of consecutive chunks. Its name has their span and a checksum. */
interface SpoolFile extends Span {
  readonly path: string;
  readonly overflows: readonly Overflow[];
}

const FILE_NAME = /^spool-(\d+)-(\d+)-(\d+)$/;

/**
 * Holds chunks that were finished before the ones that precede them. Most wait briefly, in memory.
 * During a long run the others are moved to disk, to bound memory and to survive an interruption.
 */
export class Spool {
  /** The bytes that wait in memory. */
  bytes = 0;
  private readonly inMemory = new Map<number, { readonly chunk: Chunk; readonly since: number }>();
  private readonly onDisk = new Map<number, SpoolFile>();
  private taken: SpoolFile[] = [];

  private constructor(private readonly folder: string) {}

  /** Finds the files that an earlier process left, from `position` on. It removes damaged ones. */
  static async open(dir: string, position: number, signal?: AbortSignal): Promise<Spool> {
    const spool = new Spool(join(dir, WORK_FOLDER));
    for (const name of readdirSync(spool.folder)) {
      const found = FILE_NAME.exec(name);
      if (!found) continue;
      const [from, to, digest] = found.slice(1).map(Number) as [number, number, number];
      const path = join(spool.folder, name);
      const overflows = from >= position && (await spool.overflowsIfIntact(path, digest, signal));
      if (overflows) spool.onDisk.set(from, { from, to, path, overflows });
      else rmSync(path);
      await yieldToEventLoop(signal);
    }
    const needed = [...spool.onDisk.values()].flatMap(({ overflows }) => overflows);
    for (const name of readdirSync(spool.folder)) {
      const isStray = name.startsWith(OVERFLOW_PREFIX) && !needed.some((it) => it.name === name);
      if (isStray) rmSync(join(spool.folder, name));
    }
    return spool;
  }

  /** The runs that are on disk, in order. */
  spans(): Span[] {
    return [...this.onDisk.values()].sort((a, b) => a.from - b.from);
  }

  /** A chunk with overflow files goes to disk at once, since appending it may be interrupted. */
  add(chunk: Chunk): "in memory" | "on disk" {
    if (overflowsOf([chunk]).length > 0) {
      this.write([chunk]);
      return "on disk";
    }
    this.inMemory.set(chunk.from, { chunk, since: performance.now() });
    this.bytes += sizeOf(chunk);
    return "in memory";
  }

  takeFromMemory(position: number): Chunk | undefined {
    const chunk = this.inMemory.get(position)?.chunk;
    if (!chunk) return undefined;
    this.inMemory.delete(position);
    this.bytes -= sizeOf(chunk);
    return chunk;
  }

  /** The file stays on disk until a checkpoint covers its runs and calls `discardBefore`. */
  takeFromDisk(position: number): Chunk[] {
    const file = this.onDisk.get(position);
    if (!file) return [];
    this.onDisk.delete(position);
    this.taken.push(file);
    return deserialize(readFileSync(file.path));
  }

  discardBefore(position: number): void {
    for (const { path, overflows } of this.taken.filter((file) => file.to <= position)) {
      const paths = [path, ...overflows.map(({ name }) => join(this.folder, name))];
      for (const each of paths) rmSync(each, { force: true });
    }
    this.taken = this.taken.filter((file) => file.to > position);
  }

  /** How long the oldest chunk in memory has waited, in milliseconds. */
  longestWait(): number {
    const [oldest] = this.inMemory.values();
    return oldest ? performance.now() - oldest.since : 0;
  }

  /** Moves all that waits in memory to disk, and returns it. */
  spill(): Chunk[] {
    const chunks = [...this.inMemory.values()].map(({ chunk }) => chunk);
    chunks.sort((a, b) => a.from - b.from);
    let first = 0;
    for (const [index, chunk] of chunks.entries()) {
      if (chunks[index + 1]?.from === chunk.to) continue;
      this.write(chunks.slice(first, index + 1));
      first = index + 1;
    }
    this.inMemory.clear();
    this.bytes = 0;
    return chunks;
  }

  private write(chunks: readonly Chunk[]): void {
    const [from, to] = [chunks[0]!.from, chunks.at(-1)!.to];
    const bytes = serialize(chunks);
    const path = join(this.folder, `spool-${from}-${to}-${crc32(bytes)}`);
    saving(path, () => writeFileSync(path, bytes));
    this.onDisk.set(from, { from, to, path, overflows: overflowsOf(chunks) });
  }

  private async overflowsIfIntact(
    path: string,
    digest: number,
    signal?: AbortSignal,
  ): Promise<Overflow[] | null> {
    // A file from a newer Node may be whole and yet unreadable.
    const overflows = orElse(null, () => {
      const bytes = readFileSync(path);
      return crc32(bytes) === digest ? overflowsOf(deserialize(bytes)) : null;
    });
    for (const each of overflows ?? []) {
      if (!(await matchesRecord(join(this.folder, each.name), each, "whole", signal))) return null;
    }
    return overflows;
  }
}

function overflowsOf(chunks: readonly Chunk[]): Overflow[] {
  return chunks.flatMap(({ overflows }) => Object.values(overflows));
}

function sizeOf({ blocks }: Chunk): number {
  return Object.values(blocks).reduce((sum, { bytes }) => sum + bytes.buffer.byteLength, 0);
}
