// The tables that summarize conditions follow from the totals. They are made again when the file
// has been changed, is of an older format, or lacks the open condition of an unfinished folder.
import { join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";
import { yieldToEventLoop } from "../core/support/progress.js";
import { columnsOf, type Table } from "../experiment/columns.js";
import { changedFileError } from "./files/checksums.js";
import { headerOf, OutputFile, saving, WORK_FOLDER } from "./files/output-file.js";
import { renameSync } from "./files/replace-file.js";
import { conditionsOf, isInFormat, isOldFormat } from "./migrations/index.js";
import { keepUserFile, type Warn } from "./own-files.js";
import {
  columnsInFile,
  isUnchanged,
  rowsOfCondition,
  type SavedCondition,
  type SavedFolder,
} from "./saved.js";
import { writeConditionRows } from "./tables/condition-rows.js";
import { entriesOf, RUN_TABLES, TOTALS_FILE, tableOf } from "./tables/file-names.js";
import { type Block, RowBuffer } from "./tables/row-buffer.js";
import { Tally } from "./tables/tally.js";
import { conditionInPlan } from "./writing/closing.js";

const CONDITIONS_PER_YIELD = 256;

export function isSummaryTable(table: Table | undefined): table is Table {
  return table !== undefined && !RUN_TABLES.includes(table);
}

/** Yields each condition's rows of a summary table, as a run would have written them. */
export async function* summaryBlocks(
  { plan }: SavedFolder,
  table: Table,
  conditions: AsyncIterable<SavedCondition> | Iterable<SavedCondition>,
): AsyncGenerator<Block> {
  const name = `${table}.csv` as const;
  const tally = new Tally(plan);
  const columns = columnsOf(plan, table);
  for await (const saved of conditions) {
    const buffer = new RowBuffer();
    tally.merge(saved.totals());
    if (table === "series-summary" && !tally.series) {
      for (const row of rowsOfCondition(saved, name)) buffer.row(columns.map((it) => row[it]!));
    } else {
      writeConditionRows({ [name]: buffer }, conditionInPlan(plan, saved.index), tally);
    }
    tally.clear();
    yield buffer.block();
    if (saved.index % CONDITIONS_PER_YIELD === 0) await yieldToEventLoop();
  }
}

/**
 * Reads the whole folder before work is built on it. Returns the changed tables that can be made
 * again, and throws if any other file has changed.
 */
export async function verifyFolder(folder: SavedFolder, signal?: AbortSignal): Promise<Table[]> {
  const changed: Table[] = [];
  for (const [name] of entriesOf(folder.files)) {
    const table = tableOf(name);
    if (await isUnchanged(folder, name, signal)) {
      if (table) checkHeader(folder, table);
    } else if (isSummaryTable(table)) {
      changed.push(table);
    } else {
      throw changedFileError(join(folder.dir, name));
    }
  }
  if (changed.length > 0) {
    // Reading the conditions throws if they depend on one of the changed tables.
    for await (const _ of conditionsOf(folder, signal));
  }
  return changed;
}

/** Refuses a table to which this release would add rows with other columns. */
function checkHeader({ dir, plan, format }: SavedFolder, table: Table): void {
  if (isOldFormat(format) && isSummaryTable(table)) return;
  const path = join(dir, `${table}.csv`);
  const found = columnsInFile(path);
  const wanted = columnsOf(plan, table).filter((column) => isInFormat(column, format));
  const longer = found.length > wanted.length ? found : wanted;
  const at = longer.findIndex((_, i) => found[i] !== wanted[i]);
  if (at < 0) return;
  const [has, needs] = [found, wanted].map((all) => (at < all.length ? quote(all[at]!) : "none"));
  throw new InputError(
    `${path} has another header than this lifelab writes: column ${at + 1} is ${has}, and ` +
      `would be ${needs}. Go on with the version that began it, or run the experiment again with --force.`,
  );
}

/** Writes a changed summary table again, and keeps the changed file. The caller holds the lock. */
export async function restoreTable(folder: SavedFolder, table: Table, warn: Warn): Promise<void> {
  const path = join(folder.dir, `${table}.csv`);
  const draft = new OutputFile(join(folder.dir, WORK_FOLDER, `restored-${table}.csv`));
  try {
    draft.append(headerOf(folder.plan, table));
    let finishedConditions = folder.files[TOTALS_FILE]!.rows;
    for await (const { bytes } of summaryBlocks(folder, table, conditionsOf(folder))) {
      // The open condition of an unfinished folder has no rows in the file yet.
      if (finishedConditions-- > 0) draft.append(bytes);
    }
    await draft.flush();
  } finally {
    draft.close();
  }
  if (draft.record.crc32 !== folder.files[`${table}.csv`]!.crc32) throw changedFileError(path);
  saving(path, () => {
    keepUserFile(path, warn);
    renameSync(draft.path, path);
  });
}
