// The cells of every run at chosen generations, as a NumPy array for each condition.
import type { Writable } from "node:stream";
import { promisify } from "node:util";
import type { BoundedGrid } from "../../core/grid.js";
import { InputError } from "../../core/support/input-error.js";
import { grouped, percent } from "../../core/support/messages.js";
import type { Condition, Plan } from "../../experiment/plan.js";
import { runReference } from "../../experiment/replay.js";
import { gridOfCondition } from "../../experiment/runs.js";
import { mapInOrder } from "../../run/pool/pool.js";
import { defaultWorkers } from "../../run/pool/worker-count.js";
import type { Frames, Generation } from "../../run/states.js";
import { extentOf, sumOf } from "../lists.js";
import type { Output } from "../output.js";
import { rowsOf } from "../rows.js";
import type { Results } from "../study/results.js";

const MOST = { gigabytes: 50, files: 5000 };

/** A task ends at this many bytes, or at the first new run after this many steps of one cell. */
const TASK = { bytes: 2 ** 20, cellSteps: 2 ** 30 };
/** A generation costs about as much as this many cells, however small the grid is. */
const CELLS_PER_GENERATION = 2000;
/** The frames that are being made at one time may take this many bytes. */
const MEMORY = 2 ** 30;

/** What one file holds. */
interface StateArray {
  readonly plan: Plan;
  readonly planned: Condition;
  readonly grid: BoundedGrid;
  runs: number;
}

/** Runs of one condition, in order. */
interface RunRange {
  readonly array: StateArray;
  readonly first: number;
  readonly count: number;
  /** The generation that "final" means. It is known only for a range of one run. */
  readonly final?: number;
}

/** Writes a file for each condition, and yields its path. */
export async function* exportStates(
  results: Results,
  at: readonly Generation[],
  output: Output,
  onProgress: (share: string) => void,
): AsyncGenerator<string> {
  const arrays = await arraysOf(results);
  const bytesOf = ({ runs, grid }: StateArray): number => runs * at.length * cellsOf(grid);
  const total = sumOf(arrays, bytesOf);
  checkSize(total, arrays.length);

  const [, largestFrame] = extentOf(arrays.map(({ grid }) => cellsOf(grid)));
  const workers = Math.min(defaultWorkers(), Math.ceil(MEMORY / 2 / largestFrame));
  // Fresh memory is slow to get and to free, so that of a written task goes to a later one.
  const spare: ArrayBufferLike[] = [];
  const memoryFor = (bytes: number): Uint8Array => {
    const used = spare.pop();
    if (used && used.byteLength >= bytes) return new Uint8Array(used, 0, bytes);
    // The extra room means that memory is seldom replaced, even if the grids grow.
    const room = Math.min(2 * bytes, TASK.bytes + largestFrame);
    return new Uint8Array(new SharedArrayBuffer(room), 0, bytes);
  };
  const tasks = tasksOf(rangesOf(results, arrays, at), at, memoryFor);
  const options = { workers, hasLargeOutputs: true };
  const made = mapInOrder("states", tasks, (task) => task, options);
  let written = 0;
  async function fill(file: Writable, array: StateArray): Promise<void> {
    const write: (bytes: Uint8Array) => Promise<void> = promisify(file.write.bind(file));
    await write(npyHeader([array.runs, at.length, array.grid.height, array.grid.width]));
    for (const end = written + bytesOf(array); written < end; ) {
      const [{ states }]: [Frames] = (await made.next()).value;
      await write(states);
      spare.push(states.buffer);
      written += states.length;
      onProgress(percent(written, total));
    }
  }

  const names = arrays.map((_, index) => `export/states-${index + 1}.npy`);
  try {
    for (const [index, name] of names.entries()) {
      await output.write(name, (file) => fill(file, arrays[index]!));
      yield output.pathOf(name);
    }
  } finally {
    await made.return(undefined);
  }
  output.prune("export/states-", names);
}

function cellsOf({ width, height }: BoundedGrid): number {
  return width * height;
}

function hasKeep({ folders }: Results): boolean {
  return folders.some(({ plan }) => plan.keep);
}

async function arraysOf(results: Results): Promise<StateArray[]> {
  const arrays = results.folders.flatMap(({ plan, path }) =>
    plan.conditions.map((planned) => {
      const grid = gridOfCondition(planned);
      if (grid.kind !== "plane") return { plan, planned, grid, runs: planned.runs };
      throw new InputError(
        `${path} has runs on the plane, which has no width and height for an array. ` +
          "Run the experiment on a bounded grid, such as torus:64x64.",
      );
    }),
  );
  if (!hasKeep(results)) return arrays;
  for (const array of arrays) array.runs = 0;
  for await (const { condition } of rowsOf(results, "runs")) arrays[condition - 1]!.runs++;
  if (arrays.some(({ runs }) => runs > 0)) return arrays;
  throw new InputError("runs.csv has no runs to export, since keep selected none.");
}

function checkSize(bytes: number, files: number): void {
  if (bytes > MOST.gigabytes * 1e9) {
    throw new InputError(
      `these states would take ${grouped(Math.ceil(bytes / 1e9))} GB, and the limit is ` +
        `${MOST.gigabytes} GB. Name fewer generations, or run the experiment with fewer runs.`,
    );
  }
  if (files > MOST.files) {
    throw new InputError(
      `these states would take ${grouped(files)} files, one for each condition, and the limit is ` +
        `${grouped(MOST.files)}. Split the experiment into smaller ones.`,
    );
  }
}

/** Reading runs.csv takes as long as replaying short runs, so it is read only if it is needed. */
async function* rangesOf(
  results: Results,
  arrays: readonly StateArray[],
  at: readonly Generation[],
): AsyncGenerator<RunRange> {
  if (hasKeep(results) || at.includes("final")) {
    for await (const { condition, run, lifespan, generations } of rowsOf(results, "runs")) {
      yield { array: arrays[condition - 1]!, first: run, count: 1, final: lifespan ?? generations };
    }
  } else {
    for (const array of arrays) yield { array, first: array.planned.firstRun, count: array.runs };
  }
}

/** Cuts the frames of all runs into tasks, each within one condition. */
async function* tasksOf(
  ranges: AsyncIterable<RunRange>,
  at: readonly Generation[],
  memoryFor: (bytes: number) => Uint8Array,
): AsyncGenerator<Frames> {
  let task: { array: StateArray; runs: number[]; generations: number[]; work: number } | undefined;
  const framesOf = ({ array, runs, generations }: NonNullable<typeof task>): Frames => ({
    reference: runReference(array.plan, runs[0]!),
    runs,
    generations,
    states: memoryFor(runs.length * cellsOf(array.grid)),
  });
  for await (const { array, first, count, final } of ranges) {
    const cells = cellsOf(array.grid);
    const generations = at.map((generation) => (generation === "final" ? final! : generation));
    const work = extentOf(generations)[1] * (cells + CELLS_PER_GENERATION);
    for (let run = first; run < first + count; run++) {
      for (const generation of generations) {
        const isNewRun = run !== task?.runs.at(-1);
        if (
          task?.array !== array ||
          task.runs.length * cells >= TASK.bytes ||
          (isNewRun && task.work >= TASK.cellSteps)
        ) {
          if (task) yield framesOf(task);
          task = { array, runs: [], generations: [], work: 0 };
        }
        task.runs.push(run);
        task.generations.push(generation);
        if (isNewRun) task.work += work;
      }
    }
  }
  if (task) yield framesOf(task);
}

/** Version 1.0 of NumPy's format. Spaces fill the header to a multiple of 64 bytes. */
function npyHeader(shape: readonly number[]): Buffer {
  const start = "\x93NUMPY\x01\x00";
  const fields = `{'descr': '|u1', 'fortran_order': False, 'shape': (${shape.join(", ")}), }`;
  const text = `${start}\0\0${fields}`;
  const length = 64 * Math.ceil((text.length + 1) / 64);
  const header = Buffer.from(`${text.padEnd(length - 1)}\n`, "latin1");
  header.writeUInt16LE(length - start.length - 2, start.length);
  return header;
}
