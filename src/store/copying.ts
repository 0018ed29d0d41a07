// The rows of a piece as another plan has them: under other numbers, and with other last columns.
import { CHANCE_AXES } from "../experiment/axes.js";
import { columnsOf, type Table } from "../experiment/columns.js";
import type { Plan } from "../experiment/plan.js";
import { conditionFields } from "../experiment/runs.js";
import type { Piece } from "./pieces.js";
import { bytesOf, rowLinesOf, type Slice } from "./slices.js";
import { formatNumber } from "./tables/csv.js";
import { entriesOf, type FileName, tableOf, WAITING_FILE } from "./tables/file-names.js";
import type { Block, Extent } from "./tables/row-buffer.js";
import type { Totals } from "./tables/tally.js";
import { unwrittenRuns } from "./tables/top-runs.js";

/** Where a piece goes. */
export interface Destination {
  readonly plan: Plan;
  readonly index: number;
  /** The file that takes rows of runs.csv. */
  readonly runsFile: FileName;
}

export function shiftOf(piece: Piece, { plan, index }: Destination): number {
  return plan.conditions[index]!.firstRun - piece.plan.conditions[piece.index]!.firstRun;
}

/** A block need not end with a row, and the next one overwrites it. */
export function* copiedBlocks(
  piece: Piece,
  totals: Totals,
  to: Destination,
): Generator<[FileName, Block]> {
  for (const [name, slice] of entriesOf(piece.slices)) {
    // Summaries are made anew from the totals, where there are any.
    if (slice.bytes === 0 || (name === "series-summary.csv" && totals.series)) continue;
    const table = name === WAITING_FILE ? "runs" : tableOf(name)!;
    // So are the rows of the highest runs, which more runs may displace.
    const displaced = table === "runs" ? unwrittenRuns(totals.top).map(({ run }) => run) : [];
    const rewrite = rewriter(piece, to, table, new Set(displaced));
    for (const block of rewrite ? rewritten(slice, rewrite) : unchanged(slice)) {
      yield [table === "runs" ? to.runsFile : name, block];
    }
  }
}

export function* unchanged(slice: Slice & Extent): Generator<Block> {
  let left = slice.bytes;
  for (const bytes of bytesOf(slice)) {
    left -= bytes.length;
    yield { bytes, rows: left === 0 ? slice.rows : 0 };
  }
}

const ROWS_PER_BLOCK = 1 << 14;

/** Null drops the row. */
type Rewrite = (line: string) => string | null;

function* rewritten(slice: Slice, rewrite: Rewrite): Generator<Block> {
  let rows: string[] = [];
  const block = (): Block => ({
    bytes: Buffer.from(`${rows.join("\n")}\n`, "latin1"),
    rows: rows.length,
  });
  for (const line of rowLinesOf(bytesOf(slice))) {
    const row = rewrite(line);
    if (row === null || rows.push(row) < ROWS_PER_BLOCK) continue;
    yield block();
    rows = [];
  }
  if (rows.length > 0) yield block();
}

/** Null if the rows stay as they are. */
function rewriter(
  piece: Piece,
  to: Destination,
  table: Table,
  dropped: ReadonlySet<number>,
): Rewrite | null {
  const shift = shiftOf(piece, to);
  const retail = piece.plan === to.plan ? null : tailRewriter(piece.plan, to, table);
  if (shift === 0 && piece.index === to.index && !retail && dropped.size === 0) return null;
  const condition = to.index + 1;
  if (table === "series-summary") return (line) => condition + line.slice(line.indexOf(","));
  return (line) => {
    const afterRun = line.indexOf(",");
    const run = Number(line.slice(0, afterRun));
    if (dropped.has(run)) return null;
    const row = `${run + shift},${condition}${line.slice(line.indexOf(",", afterRun + 1))}`;
    return retail ? retail(row) : row;
  };
}

/** The columns in which two experiments can differ come last, and never hold a comma. */
function tailRewriter(from: Plan, { plan, index }: Destination, table: Table): Rewrite | null {
  const [before, after] = [columnsOf(from, table), columnsOf(plan, table)];
  if (before.join() === after.join()) return null;
  let shared = 0;
  while (before[shared] === after[shared]) shared++;
  const fields = conditionFields(plan, index);
  const sources = after.slice(shared).map((column) => {
    const chance = CHANCE_AXES.find((axis) => axis.column === column);
    const at = before.indexOf(column);
    return at >= 0 ? at - before.length : chance ? formatNumber(fields[chance.column]!) : "";
  });
  return (line) => {
    const old = line.split(",");
    const tail = sources.map((source) => (typeof source === "string" ? source : old.at(source)));
    return [...old.slice(0, old.length - (before.length - shared)), ...tail].join(",");
  };
}
