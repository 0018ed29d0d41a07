import { rmSync } from "node:fs";
import { experiment, inScratch, lifelabSeconds, PEERS, seconds } from "./measure.js";

const RUNS = 100_000;
const SOUPS = { grid: "torus:25x25", soup: { density: 0.5 }, runs: RUNS, max_generations: 1 };

/** Draws random boards in batches, steps each batch once, and saves both generations. */
const NUMPY = `
import numpy as np
random = np.random.default_rng(1)
states = np.empty((${RUNS}, 2, 25, 25), np.uint8)
for batch in np.split(states, 100):
    cells = random.integers(0, 2, (len(batch), 25, 25), np.uint8)
    rows = cells + np.roll(cells, 1, 1) + np.roll(cells, -1, 1)
    block = rows + np.roll(rows, 1, 2) + np.roll(rows, -1, 2)
    batch[:, 0] = cells
    batch[:, 1] = (block == 3) | ((block == 4) & (cells == 1))
np.save("states.npy", states)`;

function exported() {
  experiment(SOUPS);
  return RUNS / lifelabSeconds("export", inScratch("results"), "--to", "npy", "--at", "0,1");
}

function madeByNumpy() {
  rmSync(inScratch("states.npy"), { force: true });
  return RUNS / seconds(PEERS.NumPy.program, ["-c", NUMPY]);
}

export const STATES = [
  { name: "states", against: "NumPy", unit: "runs/s", ours: exported, theirs: madeByNumpy },
];
