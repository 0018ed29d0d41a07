import { join } from "node:path";
import { yieldToEventLoop } from "../core/support/yield.js";
import { conditionFields } from "../experiment/runs.js";
import { type Checkpoint, readCheckpoint, writeCheckpoint } from "./checkpoint.js";
import type { Chunk, PartialCondition } from "./chunk.js";
import { addExtents, closeCondition, type Extents } from "./closing.js";
import { copiedBlocks, shiftOf, unchanged } from "./copying.js";
import { removeDerivedFiles } from "./derived-files.js";
import { OutputFile, saveFile, WORK_FOLDER } from "./disk.js";
import { type FileRecord, verifyFiles } from "./files.js";
import { checkHeaders, headerOf } from "./headers.js";
import {
  type CompleteManifest,
  MANIFEST_FILE,
  manifestText,
  type RunningManifest,
  type Unsettled,
} from "./manifest.js";
import { clearWork, ownFilesIn, remove } from "./own-files.js";
import type { Piece } from "./pieces.js";
import { runsOfShard } from "./shards.js";
import { bytesOf, rowLinesOf } from "./slices.js";
import { EXTENSION_FOLDER } from "./swap.js";
import {
  entriesOf,
  type FileName,
  type PerFile,
  tableOf,
  WAITING_FILE,
  workingFilesOf,
} from "./tables/file-names.js";
import { type Block, blocksOf, rowBuffers } from "./tables/row-buffer.js";
import { Tally } from "./tables/tally.js";

const BREATH_MS = 50;

/** Appends chunks, in order, to the files of a folder whose lock the caller holds. */
export class ResultWriter {
  /** The number of runs in the files. */
  position: number;
  private readonly names: readonly FileName[];
  private readonly files: PerFile<OutputFile> = {};
  /** What the files held at `position`, while a long append has gone past it. */
  private lastWhole: PerFile<FileRecord> | null = null;
  private readonly tally: Tally;
  private extents: Extents;
  private readonly unsettled: Unsettled;
  private earlierSeconds: number;
  private readonly openedAt = performance.now();
  private nextBreath = 0;

  private constructor(
    readonly dir: string,
    private readonly manifest: RunningManifest,
    checkpoint: Checkpoint | null,
  ) {
    const plan = manifest.experiment;
    this.names = workingFilesOf(plan, manifest.shard !== null);
    this.position = checkpoint?.position ?? 0;
    this.earlierSeconds = checkpoint?.seconds ?? 0;
    this.unsettled = checkpoint?.unsettled ?? { max_generations: 0, max_population: 0 };
    this.extents = checkpoint?.open.extents ?? {};
    this.tally = new Tally(plan);
    if (checkpoint) this.tally.merge(checkpoint.open.totals);
    for (const name of this.names) {
      const file = new OutputFile(join(dir, name), checkpoint?.files[name]);
      this.files[name] = file;
      const table = tableOf(name);
      if (table && !checkpoint) file.append(headerOf(plan, table));
    }
  }

  /** Starts from the first run, in place of whatever results the folder held. */
  static async start(dir: string, manifest: RunningManifest): Promise<ResultWriter> {
    await declareStart(dir, manifest);
    return new ResultWriter(dir, manifest, null);
  }

  /** Carries on from the last checkpoint. Nothing is changed unless the files agree with it. */
  static async resume(
    dir: string,
    manifest: RunningManifest,
    signal?: AbortSignal,
  ): Promise<ResultWriter> {
    const checkpoint = readCheckpoint(dir);
    if (!checkpoint) return ResultWriter.start(dir, manifest);
    await verifyFiles(dir, checkpoint.files, "prefix", signal);
    const names = entriesOf(checkpoint.files).map(([name]) => name);
    checkHeaders(dir, manifest.experiment, names);
    return new ResultWriter(dir, manifest, checkpoint);
  }

  /** A chunk without overflows. */
  append(chunk: Chunk): void {
    if (chunk.from !== this.position) {
      throw new RangeError(`got a chunk from ${chunk.from}, expected one from ${this.position}`);
    }
    this.appendBlocks(chunk.blocks);
    this.unsettled.max_generations += chunk.unsettled.max_generations;
    this.unsettled.max_population += chunk.unsettled.max_population;
    if (chunk.partial) this.addPartial(chunk.partial);
    this.position = chunk.to;
    this.lastWhole = null;
  }

  /** Any chunk. After an interruption, only `checkpoint` and `close` may follow. */
  async appendLong(chunk: Chunk, signal?: AbortSignal): Promise<void> {
    this.lastWhole = this.records();
    for (const [name, overflow] of entriesOf(chunk.overflows)) {
      const slice = { ...overflow, path: join(this.dir, WORK_FOLDER, overflow.name), offset: 0 };
      for (const block of unchanged(slice)) await this.appendPatiently(name, block, signal);
    }
    this.append(chunk);
  }

  /** Takes over another folder's runs, as the next of the condition at `index`. As `appendLong`. */
  async copy(piece: Piece, index: number, signal?: AbortSignal): Promise<void> {
    const { experiment: plan, shard } = this.manifest;
    const before = this.records();
    this.lastWhole = before;
    const to = {
      plan,
      index,
      runsFile: this.files[WAITING_FILE] ? WAITING_FILE : "runs.csv",
    } as const;
    const recorded = piece.totals();
    const totals = { ...recorded, growth: (await piece.findGrowth?.()) ?? recorded.growth };
    for (const [name, block] of copiedBlocks(piece, totals, to)) {
      await this.appendPatiently(name, block, signal);
    }
    const extents = addExtents(this.records(), before, -1);
    const runsInAll = runsOfShard(plan.conditions[index]!, shard);
    this.addPartial({ index, runsInAll, totals, extents }, shiftOf(piece, to));
    this.unsettled.max_generations += totals.outcomes.unsettled - totals.crowded;
    this.unsettled.max_population += totals.crowded;
    this.position += totals.runs;
    this.lastWhole = null;
  }

  /** Counts in the time that another folder took. */
  credit(seconds: number): void {
    this.earlierSeconds += seconds;
  }

  /** Makes all that has been appended so far safe. Appending may go on meanwhile. */
  async checkpoint(): Promise<void> {
    const checkpoint: Checkpoint = {
      position: this.position,
      seconds: this.seconds(),
      files: this.lastWhole ?? this.records(),
      unsettled: { ...this.unsettled },
      open: { totals: this.tally.save(), extents: this.extents },
    };
    await this.flush();
    await writeCheckpoint(this.dir, checkpoint);
  }

  async complete(): Promise<CompleteManifest> {
    await this.flush();
    const { timings } = this.manifest;
    const { [WAITING_FILE]: _, ...files } = this.records();
    const manifest: CompleteManifest = {
      ...this.manifest,
      status: "complete",
      timings: { ...timings, finished: new Date().toISOString(), seconds: this.seconds() },
      unsettled: this.unsettled,
      files,
    };
    await saveFile(this.dir, MANIFEST_FILE, manifestText(manifest));
    this.close();
    clearWork(this.dir);
    return manifest;
  }

  close(): void {
    for (const [name, file] of entriesOf(this.files)) {
      delete this.files[name];
      file.close();
    }
  }

  private appendBlocks(blocks: PerFile<Block>): void {
    for (const [name, { bytes, rows }] of entriesOf(blocks)) this.files[name]!.append(bytes, rows);
  }

  private async appendPatiently(name: FileName, block: Block, signal?: AbortSignal): Promise<void> {
    this.appendBlocks({ [name]: block });
    if (performance.now() < this.nextBreath) return;
    await yieldToEventLoop(signal);
    this.nextBreath = performance.now() + BREATH_MS;
  }

  private addPartial({ index, runsInAll, totals, extents }: PartialCondition, shift = 0): void {
    this.tally.merge(totals, shift);
    this.extents = addExtents(this.extents, extents);
    if (this.tally.runs < runsInAll) return;
    const method = this.manifest.experiment;
    const closed = {
      method,
      condition: method.conditions[index]!,
      fields: conditionFields(method, index),
    };
    const buffers = rowBuffers(this.names);
    for (const [name, buffer] of entriesOf(buffers)) {
      buffer.drain = (block) => this.appendBlocks({ [name]: block });
    }
    const waiting = waitingRows(this.dir, this.files[WAITING_FILE]?.record, this.extents);
    closeCondition(buffers, closed, this.tally, this.extents, waiting);
    this.appendBlocks(blocksOf(buffers));
    this.tally.clear();
    this.extents = {};
  }

  private seconds(): number {
    return Math.round(this.earlierSeconds * 1000 + performance.now() - this.openedAt) / 1000;
  }

  private records(): PerFile<FileRecord> {
    return Object.fromEntries(entriesOf(this.files).map(([name, file]) => [name, file.record]));
  }

  private async flush(): Promise<void> {
    await Promise.all(Object.values(this.files).map((file) => file.flush()));
  }
}

/** The open condition's rows, which are the last in the waiting file. */
export function waitingRows(
  dir: string,
  record: FileRecord | undefined,
  open: Extents,
): Iterable<string> {
  const bytes = open[WAITING_FILE]?.bytes ?? 0;
  const offset = (record?.bytes ?? 0) - bytes;
  return rowLinesOf(bytesOf({ path: join(dir, WAITING_FILE), offset, bytes }));
}

/**
 * Makes the folder an unfinished one with no runs. The order matters: an old checkpoint must never
 * meet the new manifest, nor an old complete manifest emptied tables.
 */
export async function declareStart(dir: string, manifest: RunningManifest): Promise<void> {
  const stale = ownFilesIn(dir);
  clearWork(dir);
  remove(join(dir, EXTENSION_FOLDER), true);
  removeDerivedFiles(dir);
  await saveFile(dir, MANIFEST_FILE, manifestText(manifest));
  for (const name of stale) remove(join(dir, name));
}
