// Several result folders, read as one experiment with one more axis.
import { resolve, sep } from "node:path";
import { axesOf, isChanceColumn } from "../../experiment/axes.js";
import { chanceIn } from "../../experiment/chances.js";
import { TABLES, type Table } from "../../experiment/columns.js";
import { conditionIndexOf } from "../../experiment/runs.js";
import type { ResultFolder, Row } from "../../store/index.js";
import { distinct, sumOf } from "../lists.js";
import { listed } from "../wording.js";
import { EXPERIMENT, type Results, resultsOf } from "./results.js";

/**
 * Conditions are numbered on from one folder to the next. A table has every column that any folder
 * has, and the summary also has `experiment`. One folder is read as it is.
 */
export function joinResults(sources: readonly ResultFolder[]): Results {
  if (sources.length === 1) return resultsOf(sources[0]!);
  const names = namesOf(sources.map(({ dir }) => dir));
  let conditions = 0;
  const parts = sources.map((source, index) => {
    const before = conditions;
    conditions += conditionIndexOf(source.plan, source.runs) + 1;
    return { results: resultsOf(source), name: names[index]!, before };
  });
  const having = (table: Table): typeof parts => parts.filter(({ results }) => results.has(table));
  const columnsOf = (table: Table): string[] => {
    const all = having(table).flatMap(({ results }) => results.columns(table));
    return [...new Set(table === "summary" ? [EXPERIMENT.column, ...all] : all)];
  };
  const columns = new Map(TABLES.map((table) => [table, columnsOf(table)]));
  const [description, another] = distinct(parts, ({ results }) => results.description);
  return {
    name: listed(names, 6),
    description: another === undefined ? description! : null,
    axes: [EXPERIMENT, ...axesOf(columns.get("summary")!)],
    folders: parts.flatMap(({ results }) => results.folders),
    originOf(condition) {
      const { results, before } = parts.findLast((part) => part.before < condition)!;
      return results.originOf(condition - before);
    },
    has: (table) => having(table).length > 0,
    columns: (table) => columns.get(table)!,
    count: (table) => sumOf(parts, ({ results }) => results.count(table)),
    async *rows(table) {
      // The columns of observations.csv are measures, even if a script has the name of a chance.
      const chances = table === "observations" ? [] : columns.get(table)!.filter(isChanceColumn);
      for (const { results, name, before } of having(table)) {
        const blank: Record<string, Row[string]> = Object.fromEntries(
          columns.get(table)!.map((c) => [c, null]),
        );
        if (table === "summary") blank[EXPERIMENT.column] = name;
        for await (const row of results.rows(table)) {
          // A folder that does not set a chance was run with its ordinary value.
          for (const column of chances)
            blank[column] = chanceIn(results.originOf(Number(row.condition)).planned, column);
          yield { ...blank, ...row, condition: before + Number(row.condition) };
        }
      }
    },
    async *totals() {
      for (const { results, before } of parts) {
        for await (const totals of results.totals()) {
          yield { ...totals, condition: before + totals.condition };
        }
      }
    },
  };
}

/** Each folder's name, with as many of its parents as it takes to tell it from the others. */
function namesOf(dirs: readonly string[]): string[] {
  const paths = dirs.map((dir) => resolve(dir).split(sep));
  return paths.map((path) => {
    const endOf = (names: string[], length: number): string => names.slice(-length).join("/");
    const isShared = (length: number): boolean =>
      paths.some((other) => other !== path && endOf(other, length) === endOf(path, length));
    let length = 1;
    while (length < path.length && isShared(length)) length++;
    return endOf(path, length);
  });
}
