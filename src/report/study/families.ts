// A family tries every start of its kind, so its extremes are facts rather than estimates.

import { canonicalCode } from "../../analysis/census/canonical-code.js";
import { boundsOf, type Cells, cellsOf, populationOf } from "../../core/cells.js";
import { LIFE } from "../../core/rule.js";
import { symmetriesOf } from "../../core/rule-symmetries.js";
import { startOf } from "../../experiment/runs.js";
import { kindOf } from "../../experiment/starts.js";
import { parsePattern } from "../../formats/read.js";
import { builtInNames, readBuiltIn } from "../../formats/sources/built-ins.js";
import type { Group, Run } from "./design.js";

const RECORDS = [
  { column: "lifespan", name: "longest lifespan" },
  { column: "final_population", name: "largest final population" },
  { column: "peak_population", name: "highest peak" },
  { column: "period", name: "longest period" },
] as const;

export interface FamilyRecord {
  readonly name: string;
  readonly value: number;
  /** The first run that reaches the value. */
  readonly run: Run;
  /** How many runs reach it, if that is known. */
  holders: number | null;
}

/** The families that have a lifespan to report. */
export function familiesIn(groups: readonly Group[]): Group[] {
  return groups.filter(
    ({ sampled, planned, longest_run }) =>
      !sampled && !kindOf(planned).isSample && longest_run !== null,
  );
}

/** The records among one family's settled runs. */
export class FamilyRecords {
  readonly #best: FamilyRecord[] = [];

  add(run: Run): void {
    for (const [index, { column, name }] of RECORDS.entries()) {
      const [value, best] = [run[column] ?? 0, this.#best[index]];
      if (!best || value > best.value) this.#best[index] = { name, value, run, holders: 1 };
      else if (value === best.value) best.holders!++;
    }
  }

  /** Leaves out values of 0 and 1, which are not worth a picture. */
  list(): FamilyRecord[] {
    return this.#best.filter(({ value }) => value > 1);
  }
}

/** The one record that is known without a row for each run. */
export function lifespanRecord(run: Run): FamilyRecord {
  return { name: RECORDS[0].name, value: run.lifespan!, run, holders: null };
}

/** Small shapes that have a name, but are not built-in patterns. */
const SMALL_SHAPES = { dot: "o!", domino: "2o!", "pre-block": "2o$o!", "t-tetromino": "3o$bo!" };

/** The same for all shifts, rotations and reflections of a shape. */
function codeOf(cells: Cells): string {
  const phase = { population: populationOf(cells), cells: () => cells, hasAll: () => false };
  return canonicalCode("x", [phase], symmetriesOf(LIFE).transforms);
}

/** A family's longest-lived member. It has a name if it is a well-known pattern of Life's plane. */
export function longestMember(group: Group): { cells: Cells; name: string | null } {
  const cells = cellsOf(startOf(group.folder.plan, group.planned, group.longest_run!));
  if (group.grid !== "plane" || group.rule !== LIFE.name || boundsOf(cells).width === 0) {
    return { cells, name: null };
  }
  const known = [
    ...Object.entries(SMALL_SHAPES).map(([name, rle]) => [name, parsePattern(rle, name)] as const),
    ...builtInNames().map((name) => [name, readBuiltIn(name).pattern] as const),
  ];
  const match = known.find(
    ([, pattern]) =>
      populationOf(pattern.cells) === populationOf(cells) &&
      codeOf(cellsOf(pattern.cells)) === codeOf(cells),
  );
  return { cells, name: match?.[0] ?? null };
}
