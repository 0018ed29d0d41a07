// Format 1 kept no totals once a condition was summarized, and a shard's lack some. They are made
// again from runs.csv and census.csv; only the totals behind series-summary.csv cannot be.
import { join } from "node:path";
import { yieldToEventLoop } from "../../core/support/yield.js";
import type { RunResult } from "../../core/verdict.js";
import { VERDICT_MEASURES } from "../../experiment/measures.js";
import type { Plan } from "../../experiment/plan.js";
import { replayOfRun, resultOf } from "../../experiment/replay.js";
import { conditionFields, gridOfCondition } from "../../experiment/runs.js";
import type { Extents } from "../closing.js";
import { type Holdings, type Piece, recordedPieces, SliceCutter } from "../pieces.js";
import { bytesOf, rowLinesOf } from "../slices.js";
import type { Value } from "../tables/csv.js";
import { type FileName, TOTALS_FILE } from "../tables/file-names.js";
import { type Find, Finds } from "../tables/finds.js";
import type { Extent } from "../tables/row-buffer.js";
import { verdictOfRow } from "../tables/run-row.js";
import { growthKey, Tally, type Totals } from "../tables/tally.js";

const ROWS_PER_BREATH = 1 << 16;
const VERDICT_COLUMNS = Object.keys(VERDICT_MEASURES);

export async function* rebuiltPieces(
  holdings: Holdings,
  signal?: AbortSignal,
  bufferBytes?: number,
): AsyncGenerator<Piece> {
  const { plan, files, open } = holdings;
  const table = (name: FileName, column: 0 | 1): RowGroups =>
    new RowGroups(holdings, name, column, signal, bufferBytes);
  const [runs, series] = [table("runs.csv", 1), table("series.csv", 1)];
  const [census, summaries] = [table("census.csv", 0), table("series-summary.csv", 0)];
  const ofShard = files[TOTALS_FILE] && recordedPieces({ ...holdings, open: null }, bufferBytes);
  const closed = (files[TOTALS_FILE] ?? files["summary.csv"]!).rows;
  const cutter = new SliceCutter(holdings);
  const tally = new Tally({ ...plan, series: false });
  for (let count = 0; runs.condition !== undefined; count++) {
    const number = runs.condition;
    const index = number - 1;
    const growing: number[] = [];
    const about = { fields: conditionFields(plan, index), member: null, observed: [] };
    const grid = gridOfCondition(plan.conditions[index]!);
    const extents: Extents = {};
    extents["runs.csv"] = await runs.take(number, (line) => {
      const [run, result] = [Number.parseInt(line, 10), resultOfRow(line, about.fields.grid, plan)];
      tally.add(run, { ...about, grid, result });
      if (plan.census && result.verdict.outcome === "growing") growing.push(run);
    });
    await census.take(number, (line) => {
      const fields = line.split(",");
      tally.census.add(fields[1]!, Number(fields.at(-4)), Number(fields.at(-1)));
    });
    if (files["series.csv"]) extents["series.csv"] = await series.take(number);
    if (files["series-summary.csv"]) extents["series-summary.csv"] = await summaries.take(number);
    const kept: Totals | undefined = count < closed ? ofShard?.next().value.totals() : open!.totals;
    const totals = { ...tally.save(), ...(kept && { census: kept.census, series: kept.series }) };
    tally.clear();
    const findGrowth = (): Promise<Find[]> => growthOf(plan, growing, signal);
    yield { plan, index, slices: cutter.next(extents), totals: () => totals, findGrowth };
  }
}

/** As much of a result as the totals need. No field from `outcome` on has a comma. */
function resultOfRow(line: string, grid: string, { limits }: Plan): RunResult {
  const fields = line.split(",").slice(-VERDICT_COLUMNS.length);
  const row: Record<string, Value> = { grid, outcome: fields[0]! };
  for (let i = 1; i < fields.length; i++) {
    row[VERDICT_COLUMNS[i]!] = fields[i] ? Number(fields[i]) : null;
  }
  const [finalPopulation, peakPopulation] = [row.final_population, row.peak_population];
  const known = { verdict: verdictOfRow(row, limits), finalPopulation, peakPopulation };
  return known as RunResult;
}

async function growthOf(
  plan: Plan,
  runs: readonly number[],
  signal?: AbortSignal,
): Promise<Find[]> {
  const finds = new Finds();
  for (const run of runs) {
    await yieldToEventLoop(signal);
    const { growth } = resultOf(replayOfRun(plan, run), true);
    for (const source of growth ?? []) finds.add(growthKey(source), 1, run);
  }
  return finds.list();
}

/** The rows of a table, a condition at a time. A table that is not there has none. */
class RowGroups {
  /** That of the next row. */
  condition: number | undefined;
  private readonly lines: Iterator<string>;
  private line = "";
  private seen = 0;

  constructor(
    { dir, files }: Holdings,
    name: FileName,
    private readonly column: 0 | 1,
    private readonly signal?: AbortSignal,
    bufferBytes?: number,
  ) {
    const slice = { path: join(dir, name), offset: 0, bytes: files[name]?.bytes ?? 0 };
    this.lines = rowLinesOf(bytesOf(slice, bufferBytes));
    this.lines.next();
    this.advance();
  }

  async take(condition: number, visit?: (line: string) => void): Promise<Extent> {
    let [bytes, rows] = [0, 0];
    for (; this.condition === condition; this.advance()) {
      visit?.(this.line);
      bytes += this.line.length + 1;
      rows++;
      if (++this.seen % ROWS_PER_BREATH === 0) await yieldToEventLoop(this.signal);
    }
    return { bytes, rows };
  }

  private advance(): void {
    const { done, value = "" } = this.lines.next();
    this.line = value;
    const from = this.column === 0 ? 0 : value.indexOf(",") + 1;
    this.condition = done ? undefined : Number(value.slice(from, value.indexOf(",", from)));
  }
}
