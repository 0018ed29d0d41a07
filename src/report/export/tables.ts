// The tables as every export has them: each with the columns of its condition.
import {
  describingColumnsOf,
  isTextColumn,
  TABLES,
  type Table,
  type Value,
} from "../../experiment/columns.js";
import type { SummaryRow } from "../rows.js";
import { fieldOf } from "../study/design.js";
import { EXPERIMENT, type Results } from "../study/results.js";

export interface ExportedColumn {
  /** Its name in the result folder. */
  readonly name: string;
  /** Its heading, which has a prefix if a measure has the name of this condition column. */
  readonly title: string;
  readonly isText: boolean;
  /** Whether it is copied from the summary's row of the same condition. */
  readonly isAdded: boolean;
}

export interface ExportedTable {
  readonly name: Table;
  readonly columns: readonly ExportedColumn[];
  /** The number of rows. An old folder's avalanches may be fewer. */
  readonly count: number;
  /** Streams the rows, with each value converted. */
  records<T>(convert: (value: Value, column: ExportedColumn) => T): AsyncIterable<T[]>;
}

/** The tables that are read most come first. Any other follows these. */
const FIRST: readonly Table[] = ["summary", "runs", "census", "series-summary", "series"];

/** `conditions` are the rows of the summary. */
export function exportedTables(
  results: Results,
  conditions: readonly SummaryRow[],
): ExportedTable[] {
  const names = [...new Set([...FIRST, ...TABLES])].filter((table) => results.has(table));
  return names.map((table) => {
    const columns = columnsOf(results, table);
    return {
      name: table,
      columns,
      count: results.count(table),
      async *records(convert) {
        for await (const row of results.rows(table)) {
          const condition = conditions[Number(row.condition) - 1]!;
          yield columns.map((column) => {
            const { name, isAdded } = column;
            return convert(isAdded ? fieldOf(condition, name) : (row[name] ?? null), column);
          });
        }
      },
    };
  });
}

/** The table's own columns keep their order. `experiment` goes before them, and the rest after. */
function columnsOf(results: Results, table: Table): ExportedColumn[] {
  const own = results.columns(table);
  const columnOf = (name: string, title: string, isAdded: boolean): ExportedColumn => {
    const isMeasure = table === "observations" && !isAdded;
    const isText = !isMeasure && (isTextColumn(name) || name === EXPERIMENT.column);
    return { name, title, isText, isAdded };
  };
  const freeTitle = (name: string): string => {
    if (!own.includes(name)) return name;
    return freeTitle(name === "density" ? "soup_density" : `condition_${name}`);
  };
  const describing = new Set<string>([
    ...(results.folders.length > 1 ? [EXPERIMENT.column] : []),
    ...results.folders.flatMap(({ plan }) => describingColumnsOf(plan)),
  ]);
  // In observations.csv, a column with the name of a condition column is a measure.
  const added = [...describing]
    .filter((name) => table === "observations" || !own.includes(name))
    .map((name) => columnOf(name, freeTitle(name), true));
  return [
    ...added.filter(({ name }) => name === EXPERIMENT.column),
    ...own.map((name) => columnOf(name, name, false)),
    ...added.filter(({ name }) => name !== EXPERIMENT.column),
  ];
}
