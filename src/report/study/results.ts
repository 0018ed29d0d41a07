// The one interface through which a report reads results.
import { basename, isAbsolute, relative, resolve } from "node:path";
import { type Axis, axesOf } from "../../experiment/axes.js";
import type { Condition } from "../../experiment/plan.js";
import type { ResultFolder } from "../../store/index.js";

/** The axis that tells several folders apart. Only their joined summary has its column. */
export const EXPERIMENT = { column: "experiment", label: "experiment", text: true } as const;

/** What the report needs of a result folder, apart from its tables. */
export interface Folder extends Pick<ResultFolder, "plan" | "manifest" | "finished"> {
  /** The folder as the page names it in commands. It is never absolute. */
  readonly path: string;
}

/**
 * The tables of one or more folders, read as one experiment. In every row and in the totals,
 * conditions are numbered from 1 without gaps. A run keeps the number that it has in its folder.
 */
export interface Results
  extends Pick<ResultFolder, "has" | "columns" | "count" | "rows" | "totals"> {
  readonly name: string;
  readonly description: string | null;
  /** The columns of the summary that can tell conditions apart, with causes before effects. */
  readonly axes: readonly Axis[];
  readonly folders: readonly Folder[];
  /** The folder that a condition comes from, and the condition in that folder's plan. */
  originOf(condition: number): { readonly folder: Folder; readonly planned: Condition };
}

export function resultsOf(source: ResultFolder): Results {
  const { plan, manifest, finished } = source;
  const folder = { plan, manifest, finished, path: shareablePath(source.dir) };
  return {
    name: plan.name,
    description: plan.description ?? null,
    axes: axesOf(plan.extraAxes ?? []),
    folders: [folder],
    originOf: (condition) => ({ folder, planned: plan.conditions[condition - 1]! }),
    has: (table) => source.has(table),
    columns: (table) => source.columns(table),
    count: (table) => source.count(table),
    rows: (table) => source.rows(table),
    totals: () => source.totals(),
  };
}

/** The path from the working folder if it lies inside that, and otherwise only the last name. */
function shareablePath(dir: string): string {
  const path = relative(".", dir) || ".";
  return isAbsolute(path) || path.startsWith("..") ? basename(resolve(dir)) : path;
}
