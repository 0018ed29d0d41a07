import { z } from "zod";
import { InputError } from "../core/support/input-error.js";
import { didYouMean } from "../core/support/nearest.js";
import { COLUMNS, type Table } from "../experiment/columns.js";
import type { Plan } from "../experiment/plan.js";
import { replayOfRun } from "../experiment/replay.js";
import { totalRuns } from "../experiment/runs.js";
import { parseQuery, type Query } from "../run/query.js";
import { findRuns } from "../run/search.js";
import {
  check,
  checkOptions,
  describe,
  NO_OPTIONS,
  optionsOf,
  path,
  type Schemas,
  text,
  whole,
} from "../run/world/arguments.js";
import { type World, worldOf } from "../run/world/world.js";
import { openResults as openFolder, type Row } from "../store/index.js";

export type FindOptions = Query;

const FIND_OPTIONS = optionsOf({
  where: z.union([text, z.array(text)], 'a test such as "lifespan>=5000", or an array of them'),
  has: text,
  by: text,
  top: whole(1),
} satisfies Schemas<FindOptions>);

export interface Results {
  readonly dir: string;
  /** Streams a table. One that the experiment did not write has no rows. */
  rows(table: Table): AsyncIterable<Row>;
  /** Streams the rows of runs.csv that `lifelab find` would list. */
  find(options?: FindOptions): AsyncIterable<Row>;
  /** A run at generation 0, by its number in runs.csv. */
  world(run: number): Promise<World>;
}

/** Opens a complete result folder. */
export function openResults(dir: string, options: Record<string, never> = {}): Results {
  check("openResults", dir, path);
  checkOptions("openResults", options, NO_OPTIONS);
  const folder = openFolder(dir);
  return {
    dir,
    rows(table, options = {}) {
      checkTable(table);
      checkOptions("rows", options, NO_OPTIONS);
      return folder.rows(table);
    },
    find(options = {}) {
      checkOptions("find", options, FIND_OPTIONS);
      return findRuns(folder, parseQuery(options, folder.plan));
    },
    async world(run, options = {}) {
      checkOptions("world", options, NO_OPTIONS);
      return worldOfRun(folder.plan, run);
    },
  };
}

function checkTable(table: unknown): void {
  const tables = Object.keys(COLUMNS);
  if (tables.includes(table as string)) return;
  const near = typeof table === "string" && didYouMean(table.replace(/\.csv$/, ""), tables);
  throw new InputError(
    `rows takes the name of a table, not ${describe(table)}.` +
      (near || ` The tables are ${tables.join(", ")}.`),
  );
}

function worldOfRun(plan: Plan, run: number): World {
  const runs = totalRuns(plan);
  check("world", run, whole(1, runs));
  const { name, start, id, limits, ...setting } = replayOfRun(plan, run);
  return worldOf({ name, setting, id, limits, warnings: [] }, start);
}
