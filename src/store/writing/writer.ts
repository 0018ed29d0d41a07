import { join } from "node:path";
import { yieldToEventLoop } from "../../core/support/progress.js";
import type { FileRecord } from "../files/checksums.js";
import { clearWorkFolder, type FolderLock } from "../files/lock.js";
import { headerOf, OutputFile, WORK_FOLDER } from "../files/output-file.js";
import {
  type CompleteManifest,
  type Manifest,
  type Unsettled,
  writeManifest,
} from "../manifest.js";
import type { SavedCondition, SavedFolder } from "../saved.js";
import { runsOfShard } from "../shards.js";
import {
  entriesOf,
  type FileName,
  type PerFile,
  tableOf,
  WAITING_FILE,
  workingFilesOf,
} from "../tables/file-names.js";
import { type Block, blocksOf, rowBuffers } from "../tables/row-buffer.js";
import { Tally } from "../tables/tally.js";
import { type Checkpoint, writeCheckpoint } from "./checkpoint.js";
import type { Chunk, PartialCondition } from "./chunk.js";
import {
  addExtents,
  closeCondition,
  conditionInPlan,
  type Extents,
  waitingRows,
} from "./closing.js";
import { copiedBlocks, runShift, unchanged } from "./copying.js";
import { Spool } from "./spool.js";

const YIELD_MS = 50;

interface WriterOptions {
  readonly dir: string;
  readonly manifest: Manifest;
  readonly lock: FolderLock;
  /** The verified checkpoint to continue from. Without one, the tables start empty. */
  readonly saved?: SavedFolder | undefined;
  readonly signal?: AbortSignal | undefined;
}

/** Appends the runs that a folder lacks. It may copy them from `earlier`, whose first is the most recent. */
export type Fill = (writer: ResultWriter, earlier: readonly SavedFolder[]) => Promise<void>;

/** Appends runs to a folder's files, in order. */
export class ResultWriter {
  readonly dir: string;
  /** The number of runs in the files. */
  position: number;
  private readonly names: readonly FileName[];
  private readonly files: PerFile<OutputFile> = {};
  /** During an append that may be interrupted: what the files held before it. */
  private beforeAppend: PerFile<FileRecord> | null = null;
  /** The totals of the open condition, and the size of its rows. */
  private readonly tally: Tally;
  private extents: Extents;
  private readonly unsettled: Unsettled;
  private earlierSeconds: number;
  private readonly openedAt = performance.now();
  private nextYield = 0;

  /** Has `fill` append all the runs that are left, and then marks the folder complete. */
  static async write(
    options: WriterOptions,
    fill: (writer: ResultWriter) => Promise<void>,
  ): Promise<CompleteManifest> {
    const { dir, saved, signal } = options;
    const writer = new ResultWriter(options, await Spool.open(dir, saved?.position ?? 0, signal));
    let manifest: CompleteManifest;
    try {
      await fill(writer);
      manifest = await writer.finish();
    } finally {
      for (const file of Object.values(writer.files)) file.close();
    }
    clearWorkFolder(dir);
    return manifest;
  }

  private constructor(
    private readonly options: WriterOptions,
    /** Holds the chunks that are finished before it is their turn to be appended. */
    readonly spool: Spool,
  ) {
    const { dir, manifest, saved } = options;
    const plan = manifest.experiment;
    this.dir = dir;
    this.names = workingFilesOf(plan, manifest.shard !== null);
    this.position = saved?.position ?? 0;
    this.earlierSeconds = saved?.seconds ?? 0;
    this.unsettled = saved?.unsettled ?? { max_generations: 0, max_population: 0 };
    this.extents = saved?.open?.extents ?? {};
    this.tally = new Tally(plan);
    if (saved?.open) this.tally.merge(saved.open.totals);
    for (const name of this.names) {
      const file = new OutputFile(join(dir, name), saved?.files[name]);
      this.files[name] = file;
      const table = tableOf(name);
      if (table && !saved) file.append(headerOf(plan, table));
    }
  }

  /** Appends a chunk that has no overflow files. */
  append(chunk: Chunk): void {
    if (chunk.from !== this.position) {
      throw new RangeError(`got a chunk from ${chunk.from}, expected one from ${this.position}`);
    }
    this.appendBlocks(chunk.blocks);
    this.unsettled.max_generations += chunk.unsettled.max_generations;
    this.unsettled.max_population += chunk.unsettled.max_population;
    if (chunk.partial) this.addPartial(chunk.partial);
    this.position = chunk.to;
    this.beforeAppend = null;
  }

  /** Appends any chunk. If this is interrupted, only `checkpoint` may follow. */
  async appendWithOverflows(chunk: Chunk, signal?: AbortSignal): Promise<void> {
    this.beforeAppend = this.records();
    for (const [name, overflow] of entriesOf(chunk.overflows)) {
      const slice = { ...overflow, path: join(this.dir, WORK_FOLDER, overflow.name), offset: 0 };
      for (const block of unchanged(slice)) await this.appendAndYield(name, block, signal);
    }
    this.append(chunk);
  }

  /**
   * Appends another folder's runs as the next runs of the condition at `index`. If this is
   * interrupted, only `checkpoint` may follow.
   */
  async copy(saved: SavedCondition, index: number, signal?: AbortSignal): Promise<void> {
    const { experiment: plan, shard } = this.options.manifest;
    const before = this.records();
    this.beforeAppend = before;
    const totals = saved.totals();
    for (const [table, block] of copiedBlocks(saved, totals, { plan, index })) {
      const waits = table === "runs" && WAITING_FILE in this.files;
      await this.appendAndYield(waits ? WAITING_FILE : `${table}.csv`, block, signal);
    }
    const extents = addExtents(this.records(), before, -1);
    const runsInAll = runsOfShard(plan.conditions[index]!, shard);
    this.addPartial({ index, runsInAll, totals, extents }, runShift(saved, { plan, index }));
    this.unsettled.max_generations += totals.outcomes.unsettled - totals.crowded;
    this.unsettled.max_population += totals.crowded;
    this.position += totals.runs;
    this.beforeAppend = null;
  }

  /** Adds the time that copied runs took to the folder's running time. */
  addSeconds(seconds: number): void {
    this.earlierSeconds += seconds;
  }

  /** Makes all that has been appended so far safe from a crash. Appending may go on meanwhile. */
  async checkpoint(): Promise<void> {
    const checkpoint: Checkpoint = {
      position: this.position,
      seconds: this.seconds(),
      files: this.beforeAppend ?? this.records(),
      unsettled: { ...this.unsettled },
      open: { totals: this.tally.save(), extents: this.extents },
    };
    await this.flush();
    await writeCheckpoint(this.dir, checkpoint);
    this.spool.discardBefore(checkpoint.position);
  }

  private async finish(): Promise<CompleteManifest> {
    await this.flush();
    const { manifest: begun } = this.options;
    const { [WAITING_FILE]: _, ...files } = this.records();
    const manifest: CompleteManifest = {
      ...begun,
      status: "complete",
      timings: { ...begun.timings, finished: new Date().toISOString(), seconds: this.seconds() },
      unsettled: this.unsettled,
      files,
    };
    await writeManifest(this.dir, manifest);
    return manifest;
  }

  private appendBlocks(blocks: PerFile<Block>): void {
    this.options.lock.checkStillHeld();
    for (const [name, { bytes, rows }] of entriesOf(blocks)) this.files[name]!.append(bytes, rows);
  }

  private async appendAndYield(name: FileName, block: Block, signal?: AbortSignal): Promise<void> {
    this.appendBlocks({ [name]: block });
    if (performance.now() < this.nextYield) return;
    await yieldToEventLoop(signal);
    this.nextYield = performance.now() + YIELD_MS;
  }

  /** Adds runs to the open condition, and writes its summaries if they were its last. */
  private addPartial({ index, runsInAll, totals, extents }: PartialCondition, shift = 0): void {
    this.tally.merge(totals, shift);
    this.extents = addExtents(this.extents, extents);
    if (this.tally.runs < runsInAll) return;
    const condition = conditionInPlan(this.options.manifest.experiment, index);
    const buffers = rowBuffers(this.names);
    for (const [name, buffer] of entriesOf(buffers)) {
      buffer.drain = (block) => this.appendBlocks({ [name]: block });
    }
    const waiting = waitingRows(this.dir, this.files[WAITING_FILE]?.record, this.extents);
    closeCondition(buffers, condition, this.tally, this.extents, waiting);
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
    this.options.lock.checkStillHeld();
  }
}
