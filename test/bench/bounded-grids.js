import { experiment, lifealgSeconds } from "./measure.js";

export const cellsPerSecond = (config) => () => {
  const [width, height = width] = config.grid.replace(/[+-]\d+/, "").match(/\d+/g);
  return experiment(config).generations * width * height;
};

/** A rule that never settles, so that nothing but stepping counts. */
export const CHAOS = { rule: "B34/S34", grid: "torus:256x256", soup: { density: 0.5 }, runs: 30 };
const LARGE_CHAOS = { ...CHAOS, grid: "torus:500x500", runs: 6 };
const SHORT_RUNS = { ...CHAOS, grid: "torus:32x32", max_generations: 1000 };
const EVERY_RULE = { min: "B/S", max: "B012345678/S012345678" };
const TINY_SOUPS = { grid: "torus:5x5", soup: { density: 0.5 }, runs: 500_000 };

const SURFACES = {
  cylinder: "cylinder:500x500",
  "shifted-torus": "torus:500x500+5",
  klein: "klein:500*x500",
  cross: "cross:500x500",
  sphere: "sphere:500",
};

export const BOUNDED_GRIDS = [
  {
    name: "torus-2048",
    against: "lifealg",
    unit: "cells/s",
    ours: cellsPerSecond({ grid: "torus:2048x2048", soup: { density: 0.2 }, runs: 20 }),
    theirs: () => (2048 * 2048 * 50_000) / lifealgSeconds(2048, 50_000),
  },
  {
    name: "chaos-512",
    against: "lifealg",
    unit: "cells/s",
    ours: cellsPerSecond({ ...CHAOS, grid: "torus:512x512" }),
    theirs: () => (512 * 512 * 400_000) / lifealgSeconds(512, 400_000),
  },
  {
    name: "large-chaos",
    against: "256x256",
    unit: "cells/s",
    ours: cellsPerSecond(LARGE_CHAOS),
    theirs: cellsPerSecond(CHAOS),
  },
  {
    name: "many-rules",
    against: "one rule",
    unit: "runs/s",
    ours: () => experiment({ ...SHORT_RUNS, rule: { ...EVERY_RULE, sample: 2000 }, runs: 10 }).runs,
    theirs: () => experiment({ ...SHORT_RUNS, runs: 20_000 }).runs,
  },
  {
    name: "fillings",
    against: "5x5 soups",
    unit: "runs/s",
    ours: () => experiment({ patterns: "fillings:5x5", grid: "torus:5x5", keep: [] }).runs,
    theirs: () => experiment(TINY_SOUPS).runs,
  },
  ...[
    ["synchrony", { synchrony: 0.9, runs: 6 }],
    ["noise", { noise: 1e-4 }],
  ].map(([name, keys]) => ({
    name,
    against: "stepping",
    unit: "cells/s",
    ours: cellsPerSecond({ ...CHAOS, ...keys }),
    theirs: cellsPerSecond(CHAOS),
  })),
  // A chance near 1 is the cheapest to draw, so there the work of finding the cells shows most.
  ...[0.9, 0.999].map((chance) => ({
    name: `chances-${chance}`,
    against: "synchrony",
    unit: "cells/s",
    ours: cellsPerSecond({ ...CHAOS, runs: 6, chances: { S34: chance } }),
    theirs: cellsPerSecond({ ...CHAOS, runs: 6, synchrony: chance }),
  })),
  ...Object.entries(SURFACES).map(([name, grid]) => ({
    name,
    against: "the torus",
    unit: "cells/s",
    ours: cellsPerSecond({ ...LARGE_CHAOS, grid }),
    theirs: cellsPerSecond(LARGE_CHAOS),
  })),
];
