// The quantities that are compared across conditions. None is a mean that leaves out unsettled runs.
import { distinct } from "../lists.js";
import { exact } from "../wording.js";
import { fieldOf, type Group, outcomesOf } from "./design.js";
import {
  type Bounds,
  COUNT,
  type Estimate,
  estimateOf,
  type LimitEffect,
  marginOf,
  SHARE,
  type Source,
} from "./estimate.js";

export interface Measure {
  /** Goes into the names of its charts' files. */
  readonly id: string;
  readonly name: string;
  /** When it was taken, to follow its name: "at generation 50". */
  readonly when?: string;
  readonly unit?: string;
  of(group: Group): Estimate | null;
  /** Which conditions have no value, to follow "3 conditions". */
  readonly missing: string;
}

export interface Measured extends Estimate {
  readonly group: Group;
}

/** The conditions that have a value. */
export function measured(groups: readonly Group[], measure: Measure): Measured[] {
  return groups.flatMap((group) => {
    const estimate = measure.of(group);
    return estimate ? [{ group, ...estimate }] : [];
  });
}

/** "mean density at generation 50". */
export function fullName({ name, when }: Measure): string {
  return when ? `${name} ${when}` : name;
}

/** Reads the columns `<name>_mean` and `<name>_ci_high` of the summary. */
export function meanIn(
  group: Group,
  name: string,
  bounds: Bounds,
  limit?: LimitEffect,
): Estimate | null {
  const column = `${name}_mean`;
  const [mean, high] = [fieldOf(group, column), fieldOf(group, `${name}_ci_high`)];
  if (mean === null) return null;
  const margin = high !== null && group.sampled ? Number(high) - Number(mean) : null;
  return estimateOf(Number(mean), margin, bounds, inSummary(group, column), limit);
}

export function inSummary({ condition }: Group, column: string): Source {
  return { table: "summary", column, where: { condition } };
}

export const LIFESPAN: Measure = {
  id: "lifespan",
  name: "mean lifespan",
  unit: "generations",
  of: (group) =>
    group.unsettled === 0
      ? meanIn(group, "lifespan", COUNT)
      : meanIn(group, "lifespan_restricted", COUNT, "lower bound"),
  missing: "in which every run grows for ever",
};

const FINAL_DENSITY: Measure = {
  id: "final-density",
  name: "mean final density",
  unit: "share of cells alive",
  of: (group) => meanIn(group, "final_density", SHARE, asStopped(group)),
  missing: "on the plane",
};

export const FINAL_POPULATION: Measure = {
  id: "final-population",
  name: "mean final population",
  unit: "cells",
  of: (group) => {
    const { final_population_mean: mean, final_population_sd: sd, runs, sampled } = group;
    if (mean === null) return null;
    const source = inSummary(group, "final_population_mean");
    return estimateOf(mean, sampled ? marginOf(sd, runs) : null, COUNT, source, asStopped(group));
  },
  missing: "without a run",
};

function asStopped({ unsettled, growing }: Group): LimitEffect | undefined {
  return unsettled + growing > 0 ? "as stopped" : undefined;
}

/** What is left at the end. The plane has no area, and so no density. */
export function finalMeasures(groups: readonly Group[]): Measure[] {
  const bounded = groups.filter(({ grid }) => grid !== "plane").length;
  const measures = [
    ...(bounded < groups.length ? [FINAL_POPULATION] : []),
    ...(bounded === groups.length || bounded > 1 ? [FINAL_DENSITY] : []),
  ];
  const when = whenStopped(groups);
  return measures.map((measure) => (when ? { ...measure, when } : measure));
}

/** Follows the name of a final value, if runs that were stopped are part of it. */
export function whenStopped(groups: readonly Group[]): string | null {
  const { unsettled, growing } = outcomesOf(groups);
  if (unsettled === 0) return growing > 0 ? "(growing runs taken where they were stopped)" : null;
  const [limit, other] = distinct(groups, ({ folder }) =>
    folder.manifest.unsettled.max_population > 0 ? null : folder.plan.limits.maxGenerations,
  );
  const generation = limit && other === undefined ? `, generation ${exact(limit)}` : "";
  return `(unsettled runs taken at the limit${generation})`;
}
