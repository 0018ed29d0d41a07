// Copying a saved condition's rows into another folder. There its runs may have other numbers, and
// its tables other columns.
import { columnsOf, type Table } from "../../experiment/columns.js";
import type { Plan } from "../../experiment/plan.js";
import { conditionFields } from "../../experiment/runs.js";
import type { Row } from "../csv-reader.js";
import { bytesOf, rowLinesOf, type Slice } from "../files/slices.js";
import { rowsOfCondition, type SavedCondition, tableOfRows } from "../saved.js";
import { entriesOf, type FileName } from "../tables/file-names.js";
import { type Block, type Extent, RowBuffer } from "../tables/row-buffer.js";
import type { Totals } from "../tables/tally.js";
import { unwrittenRuns } from "../tables/top-runs.js";

const BLOCK_BYTES = 1 << 20;

/** The condition that receives the rows. */
export interface Destination {
  readonly plan: Plan;
  readonly index: number;
}

/** What is added to the number of each run. */
export function runShift(saved: SavedCondition, { plan, index }: Destination): number {
  return plan.conditions[index]!.firstRun - saved.plan.conditions[saved.index]!.firstRun;
}

/** A block is valid only until the next is asked for, and need not end with a whole row. */
export function* copiedBlocks(
  saved: SavedCondition,
  totals: Totals,
  to: Destination,
): Generator<[Table, Block]> {
  const shift = runShift(saved, to);
  for (const [name, slice] of entriesOf(saved.slices)) {
    const table = tableOfRows(name);
    // The writer makes the summaries from the totals. It also writes the rows of the `top` runs,
    // since runs that are added later may displace them.
    if (slice.bytes === 0 || (table === "series-summary" && totals.series)) continue;
    const skipped = new Set(
      table === "runs" ? unwrittenRuns(totals.top).map(({ run }) => run) : [],
    );
    const needsParsing =
      table === "series-summary" ||
      skipped.size > 0 ||
      saved.rowMigrations?.[table] !== undefined ||
      slice.columns.join() !== columnsOf(to.plan, table).join();
    let blocks: Iterable<Block>;
    if (needsParsing) blocks = converted(saved, name, to, skipped);
    else if (shift !== 0 || saved.index !== to.index)
      blocks = renumbered(slice, shift, to.index + 1);
    else blocks = unchanged(slice);
    for (const block of blocks) yield [table, block];
  }
}

export function* unchanged(slice: Slice & Extent): Generator<Block> {
  let left = slice.bytes;
  for (const bytes of bytesOf(slice)) {
    left -= bytes.length;
    yield { bytes, rows: left === 0 ? slice.rows : 0 };
  }
}

/** Replaces the first two fields, `run` and `condition`. This is much faster than parsing the rows. */
function renumbered(slice: Slice, shift: number, condition: number): Iterable<Block> {
  return inBlocks(rowLinesOf(bytesOf(slice)), (out, line) => {
    const afterRun = line.indexOf(",");
    out.number(Number(line.slice(0, afterRun)) + shift);
    out.number(condition);
    out.line(line.slice(line.indexOf(",", afterRun + 1) + 1));
  });
}

function converted(
  saved: SavedCondition,
  name: FileName,
  to: Destination,
  skipped: ReadonlySet<number>,
): Iterable<Block> {
  const table = tableOfRows(name);
  const columns = columnsOf(to.plan, table);
  const fields = conditionFields(to.plan, to.index);
  // In the other tables, a column such as `density` is a measure and not the condition's.
  const hasConditionColumns = table === "runs" || table === "series-summary";
  const fixed: Row = hasConditionColumns ? fields : { condition: fields.condition };
  const shift = runShift(saved, to);
  return inBlocks(rowsOfCondition(saved, name), (out, row) => {
    const run = Number(row.run);
    if (skipped.has(run)) return;
    out.row(columns.map((it) => (it === "run" ? run + shift : (fixed[it] ?? row[it] ?? null))));
  });
}

function* inBlocks<T>(
  items: Iterable<T>,
  write: (out: RowBuffer, item: T) => void,
): Generator<Block> {
  const out = new RowBuffer();
  for (const item of items) {
    write(out, item);
    if (out.length < BLOCK_BYTES) continue;
    yield out.block();
    out.length = out.rows = 0;
  }
  yield out.block();
}
