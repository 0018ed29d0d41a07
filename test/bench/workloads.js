import { join } from "node:path";
import { BOUNDED_GRIDS, cellsPerSecond } from "./bounded-grids.js";
import { FAR_GENERATIONS } from "./far-generations.js";
import {
  bgollySeconds,
  experiment,
  lifealgSeconds,
  lifelabSeconds,
  ROOT,
  readTable,
  rleOf,
  seconds,
} from "./measure.js";
import { OBSERVING } from "./observing.js";
import { PLANE_SOUPS, SOUPS } from "./plane-soups.js";
import { STATES } from "./states.js";

const FEWER_SOUPS = { ...SOUPS, runs: 10_000 };
const torus = (size, density, runs, more = {}) => ({
  grid: `torus:${size}`,
  soup: { density },
  runs,
  ...more,
});
const LARGE = torus("500x500", 0.2, 200);
const SMALL = torus("64x64", 0.375, 10_000);
const WIRES = {
  rule: "wireworld",
  grid: "torus:400x400",
  soup: { density: 0.6, states: [1, 2, 3] },
  runs: 4,
  max_generations: 2000,
};
const REPLICATOR = "x = 5, y = 5, rule = B36/S23\n2b3o$bo2bo$o3bo$o2bo$3o!";
const METHUSELAHS = readTable(join(ROOT, "test/fixtures/verdicts/methuselahs.csv"));

const runsPerSecond = (config, workers) => () => experiment(config, workers).runs;
const generationsPerSecond = (config) => () => experiment(config).generations;
const bgollyOn = (config, generations, algorithm) => () =>
  generations / bgollySeconds(rleOf(config), generations, algorithm);
/** A limit that no run settles within leaves nothing but stepping to compare. */
const stepping = (rule) =>
  generationsPerSecond(torus("500x500", 0.5, 300, { rule, max_generations: 1000 }));

/** `ours` and `theirs` are rates in `unit`; the ratio is the first over the second. */
export const WORKLOADS = [
  ...PLANE_SOUPS,
  {
    name: "torus-500",
    against: "lifealg",
    unit: "cells/s",
    ours: cellsPerSecond(LARGE),
    theirs: () => (512 * 512 * 400_000) / lifealgSeconds(512, 400_000),
  },
  {
    name: "torus-500",
    against: "bgolly",
    unit: "generations/s",
    ours: generationsPerSecond(LARGE),
    theirs: bgollyOn(LARGE, 3000),
  },
  {
    name: "torus-64",
    against: "bgolly",
    unit: "generations/s",
    ours: generationsPerSecond(SMALL),
    theirs: bgollyOn(SMALL, 50_000),
  },
  // Most of a soup in Bosco's rule dies early, while one in Waffle keeps the whole grid busy.
  ...[
    ["bosco", 100],
    ["waffle", 20],
  ].map(([rule, runs]) => {
    const config = torus("400x400", 0.5, runs, { rule, max_generations: 2000 });
    return {
      name: rule,
      against: "bgolly",
      unit: "generations/s",
      ours: generationsPerSecond(config),
      theirs: bgollyOn(config, 2000, "Larger than Life"),
    };
  }),
  // At this density most of the wire carries signals.
  {
    name: "wireworld",
    against: "bgolly",
    unit: "generations/s",
    ours: generationsPerSecond(WIRES),
    theirs: bgollyOn(WIRES, 500, "RuleLoader"),
  },
  {
    name: "methuselahs",
    against: "bgolly",
    unit: "sets/s",
    ours: () => 1 / lifelabSeconds("analyze", ...METHUSELAHS.map(({ name }) => name)),
    theirs: () =>
      1 / METHUSELAHS.reduce((sum, m) => sum + bgollySeconds(rleOf(m.name), m.lifespan), 0),
  },
  {
    name: "replicator",
    against: "bgolly",
    unit: "generations/s",
    // Its population passes the default limit shortly before generation 100,000.
    ours: () => 100_000 / lifelabSeconds("analyze", REPLICATOR, "--max-population", "1000000"),
    theirs: bgollyOn(REPLICATOR, 100_000),
  },
  {
    name: "two-workers",
    against: "one worker",
    unit: "soups/s",
    ours: runsPerSecond(SOUPS, 2),
    theirs: runsPerSecond(SOUPS),
  },
  {
    name: "all-series",
    against: "no series",
    unit: "soups/s",
    ours: runsPerSecond({ ...FEWER_SOUPS, series: { runs: "all" } }),
    theirs: runsPerSecond(FEWER_SOUPS),
  },
  ...[["start-up"], ["start-up-json", "--json"]].map(([name, ...flags]) => ({
    name,
    against: "importing yargs",
    unit: "starts/s",
    ours: () => 1 / lifelabSeconds("analyze", "r-pentomino", ...flags),
    theirs: () => 1 / seconds(process.execPath, ["-e", "import('yargs')"], ROOT),
  })),
  ...[
    ["highlife", "B36/S23"],
    ["day-and-night", "B3678/S34678"],
    ["star-wars", "345/2/4"],
  ].map(([name, rule]) => ({
    name,
    against: "Life",
    unit: "generations/s",
    ours: stepping(rule),
    theirs: stepping("B3/S23"),
  })),
  {
    name: "torus-65x25",
    against: "64x64",
    unit: "cells/s",
    ours: cellsPerSecond(torus("65x25", 0.375, 40_000)),
    theirs: cellsPerSecond(SMALL),
  },
  {
    name: "tenfold-runs",
    against: "10,000 runs",
    unit: "generations/s",
    ours: generationsPerSecond({ ...SMALL, runs: 100_000 }),
    theirs: generationsPerSecond(SMALL),
  },
  {
    name: "tenfold-area",
    against: "500x500",
    unit: "cells/s",
    ours: cellsPerSecond(torus("1581x1581", 0.2, 12)),
    theirs: cellsPerSecond(LARGE),
  },
  ...BOUNDED_GRIDS,
  ...OBSERVING,
  ...FAR_GENERATIONS,
  ...STATES,
];
