// From format 1 to format 2. Format 1 kept no totals once a condition was summarized, and those of
// a shard lack some figures. They are computed again from runs.csv and census.csv. The totals behind
// series-summary.csv cannot be, so the rows of that table are copied.
import { join } from "node:path";
import { yieldToEventLoop } from "../../core/support/progress.js";
import type { RunResult } from "../../core/verdict.js";
import type { Plan } from "../../experiment/plan.js";
import { gridOfCondition } from "../../experiment/runs.js";
import type { Row } from "../csv-reader.js";
import { bytesOf, rowLinesOf } from "../files/slices.js";
import {
  RowLocator,
  recordedConditions,
  requireUnchanged,
  rowsOfCondition,
  type SavedCondition,
  type SavedFolder,
} from "../saved.js";
import { type FileName, TOTALS_FILE } from "../tables/file-names.js";
import type { Extent } from "../tables/row-buffer.js";
import { verdictOfRow } from "../tables/run-row.js";
import { Tally } from "../tables/tally.js";
import type { Extents } from "../writing/closing.js";

const ROWS_PER_YIELD = 1 << 16;

/** The tables that hold something that no other does, each with the place of its `condition`. */
const SOURCES = [
  ["runs.csv", 1],
  ["series.csv", 1],
  ["census.csv", 0],
  ["series-summary.csv", 0],
] as const;

export async function* conditionsOfFormat1(
  folder: SavedFolder,
  signal?: AbortSignal,
  bufferBytes?: number,
): AsyncGenerator<SavedCondition, void> {
  const { plan, files, open } = folder;
  const scanners = new Map<FileName, TableScanner>();
  for (const [name, column] of SOURCES) {
    if (!files[name]) continue;
    await requireUnchanged(folder, name, signal);
    const slice = { path: join(folder.dir, name), offset: 0, bytes: files[name].bytes };
    scanners.set(name, new TableScanner(rowLinesOf(bytesOf(slice, bufferBytes)), column));
  }
  const ofShard =
    folder.shard && recordedConditions({ ...folder, open: null }, signal, bufferBytes);
  const finishedConditions = (files[TOTALS_FILE] ?? files["summary.csv"]!).rows;
  const locator = new RowLocator(folder);
  const runs = scanners.get("runs.csv")!;
  for (let count = 0; runs.condition !== null; count++) {
    const { condition } = runs;
    const extents: Extents = {};
    for (const [name, scanner] of scanners) extents[name] = await scanner.skip(condition, signal);
    const rows = { plan, index: condition - 1, slices: locator.next(extents) };
    // A shard, and the open condition of an unfinished folder, do have a census and series totals.
    const kept =
      count < finishedConditions ? (await ofShard?.next())?.value?.totals() : open!.totals;
    const totals = {
      ...(await tallyOfRows(rows, signal)).save(),
      ...(kept && { census: kept.census, series: kept.series }),
    };
    const { "census.csv": _, ...slices } = rows.slices;
    yield { ...rows, slices, totals: () => totals };
  }
}

async function tallyOfRows(
  saved: Omit<SavedCondition, "totals">,
  signal?: AbortSignal,
): Promise<Tally> {
  const { plan, index } = saved;
  const tally = new Tally({ ...plan, series: false });
  const grid = gridOfCondition(plan.conditions[index]!);
  for (const row of rowsOfCondition(saved, "runs.csv")) {
    tally.add(Number(row.run), { grid, observed: [], result: resultOfRow(row, plan) });
    if (tally.runs % ROWS_PER_YIELD === 0) await yieldToEventLoop(signal);
  }
  for (const { apgcode, count, first_run } of rowsOfCondition(saved, "census.csv")) {
    tally.census.add(String(apgcode), Number(count), Number(first_run));
  }
  return tally;
}

/** The part of a result that the totals need. */
function resultOfRow(row: Row, { limits }: Plan): RunResult {
  const [finalPopulation, peakPopulation] = [row.final_population, row.peak_population];
  return { verdict: verdictOfRow(row, limits), finalPopulation, peakPopulation } as RunResult;
}

/** Goes through a table one condition at a time, and measures the rows of each. */
class TableScanner {
  /** The condition of the next row. Null at the end of the table. */
  condition: number | null = null;
  private line = "";

  constructor(
    private readonly lines: Iterator<string>,
    private readonly column: number,
  ) {
    // The first line is the header.
    lines.next();
    this.advance();
  }

  async skip(condition: number, signal?: AbortSignal): Promise<Extent> {
    let [bytes, rows] = [0, 0];
    for (; this.condition === condition; this.advance()) {
      bytes += this.line.length + 1;
      if (++rows % ROWS_PER_YIELD === 0) await yieldToEventLoop(signal);
    }
    return { bytes, rows };
  }

  private advance(): void {
    const { done, value = "" } = this.lines.next();
    this.line = value;
    this.condition = done ? null : Number(value.split(",", 2)[this.column]);
  }
}
