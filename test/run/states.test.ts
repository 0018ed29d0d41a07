import { afterAll, expect, test } from "vitest";
import { forEachCell } from "../../src/core/cells.js";
import { engineAt, replayOfRun, runReference } from "../../src/experiment/replay.js";
import { Pool } from "../../src/run/pool/pool.js";
import { openResults } from "../../src/store/index.js";
import { runConfig } from "../support/results.js";

const pool = new Pool({ workers: 1, threadsAfterMs: 0 });
afterAll(() => pool.close());

test.each([
  ["rows that cross words", "life", "torus:25x25", 3],
  ["rows of whole words", "life", "box:32x5", 3],
  ["frames of less than a word", "life", "box:3x3", 1],
  ["a grid that has moved to tiles", "life", "torus:230x210", 4000],
  ["a byte engine of two states", "bosco", "torus:70x45", 3],
  ["more than two states", "B2/S/C3", "torus:25x25", 3],
])("a thread overwrites used memory with the frames: %s", async (_, rule, grid, generation) => {
  const dir = await runConfig({ rule, grid, soup: {}, runs: 3, max_generations: 1 });
  const { plan } = openResults(dir);
  // The second task is shorter, and gets the same engine.
  for (const [runs, generations] of [
    [
      [1, 1, 2, 3],
      [0, generation, generation, generation],
    ],
    [[3], [0]],
  ]) {
    const expected = Buffer.concat(
      runs.map((run, i) => {
        const replay = replayOfRun(plan, run);
        const { width, height } = replay.grid;
        const frame = new Uint8Array(width * height);
        forEachCell(engineAt(replay, generations[i]), (x, y, state) => {
          frame[y * width + x] = state;
        });
        return frame;
      }),
    );
    const memory = new Uint8Array(new SharedArrayBuffer(expected.length + 1)).fill(255);
    const states = memory.subarray(0, -1);
    await pool.run("states", { reference: runReference(plan, 1), runs, generations, states });
    expect(expected.equals(states)).toBe(true);
    expect(memory.at(-1)).toBe(255);
  }
});
