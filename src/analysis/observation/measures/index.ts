// The table of measures. The config reader and the report load it for the names, so it must not
// import an engine.
import { basename, extname } from "node:path";
import { clusters, largestCluster } from "./clusters.js";
import { entropy } from "./entropy.js";
import type { Measure } from "./measure.js";
import { STATE_MEASURES } from "./states.js";

export { isDefinedOn, type Measure, type Reading } from "./measure.js";
export { ALL_STATES, STATE_COLUMN, STATE_MEASURES } from "./states.js";

/** The built-in measures, in the order of the manual. */
export const MEASURES: readonly Measure[] = [
  {
    name: "population",
    label: "population",
    on: "any",
    whole: true,
    atAnySize: true,
    take: (state) => state.population,
  },
  {
    name: "density",
    label: "density",
    on: "bounded",
    whole: false,
    take: ({ engine, setting: { grid } }) =>
      grid.kind === "plane" ? null : engine.population / (grid.width * grid.height),
  },
  {
    name: "births",
    label: "number of births",
    on: "any",
    whole: true,
    needsPrevious: true,
    // Births and deaths add up to the changes, and differ by the gain in population.
    take: ({ changes, gain }) => (changes === null ? null : (changes + gain) / 2),
  },
  {
    name: "deaths",
    label: "number of deaths",
    on: "any",
    whole: true,
    needsPrevious: true,
    take: ({ changes, gain }) => (changes === null ? null : (changes - gain) / 2),
  },
  {
    name: "activity",
    label: "activity",
    unit: "births and deaths",
    on: "any",
    whole: true,
    needsPrevious: true,
    take: ({ changes }) => changes,
  },
  {
    name: "width",
    label: "width",
    on: "plane",
    whole: true,
    atAnySize: true,
    take: ({ bounds }) => bounds.width,
  },
  {
    name: "height",
    label: "height",
    on: "plane",
    whole: true,
    atAnySize: true,
    take: ({ bounds }) => bounds.height,
  },
  clusters,
  largestCluster,
  entropy,
  {
    name: "damage",
    label: "damage",
    unit: "cells",
    on: "any",
    whole: true,
    aperiodic: true,
    take: ({ damage }) => damage,
  },
];

const BY_NAME = new Map([...MEASURES, ...STATE_MEASURES].map((each) => [each.name, each]));

export function measureNamed(name: string): Measure | undefined {
  return BY_NAME.get(name);
}

export function isScriptPath(text: string): boolean {
  return /\.m?js$/.test(text);
}

/** A script's measure is named after its file. */
export function scriptName(path: string): string {
  return basename(path, extname(path));
}
