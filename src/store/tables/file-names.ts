// The files that an experiment writes.
import { hasTable, TABLES, type Table } from "../../experiment/columns.js";
import type { Method } from "../../experiment/plan.js";

/** Has one line for each condition, with the totals from which its summaries are made. */
export const TOTALS_FILE = "totals.jsonl";

/**
 * A condition's `top` runs are known only at its end, and runs.csv is in run order. So the other
 * kept rows wait here, while the folder is unfinished.
 */
export const WAITING_FILE = ".lifelab/waiting.csv";

export type FileName = `${Table}.csv` | typeof TOTALS_FILE | typeof WAITING_FILE;

export const FILE_NAMES: readonly FileName[] = [
  ...TABLES.map((table) => `${table}.csv` as const),
  TOTALS_FILE,
  WAITING_FILE,
];

/** The tables whose rows begin with a run and its condition. The others summarize conditions. */
export const RUN_TABLES: readonly Table[] = ["runs", "series", "observations", "avalanches"];

export type PerFile<T> = Partial<Record<FileName, T>>;

export function entriesOf<T>(perFile: PerFile<T>): [FileName, T][] {
  return FILE_NAMES.filter((name) => name in perFile).map((name) => [name, perFile[name]!]);
}

/** Undefined for a file that is not a table, and so has no header. */
export function tableOf(name: FileName): Table | undefined {
  return TABLES.find((table) => name === `${table}.csv`);
}

/** The files of a finished folder. A shard has no summary tables. */
export function filesOf(method: Method, sharded: boolean): FileName[] {
  const tables = (sharded ? RUN_TABLES : TABLES).filter((table) => hasTable(method, table));
  return [...tables.map((table) => `${table}.csv` as const), TOTALS_FILE];
}

/** The files of an unfinished folder. */
export function workingFilesOf(method: Method, sharded: boolean): FileName[] {
  const waits = !sharded && method.keep?.some(({ top }) => top);
  return waits ? [...filesOf(method, sharded), WAITING_FILE] : filesOf(method, sharded);
}
