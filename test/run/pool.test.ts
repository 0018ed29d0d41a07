import { expect, test } from "vitest";
import { InputError } from "../../src/core/support/input-error.js";
import { runReference } from "../../src/experiment/replay.js";
import { readPlaced } from "../../src/formats/sources/placed.js";
import { mapInOrder, Pool } from "../../src/run/pool/pool.js";
import { listOf, watchThreads } from "../support/pool.js";
import { planOf, rowsOf, runConfig } from "../support/results.js";

const ON_THREADS = { workers: 2, threadsAfterMs: 0 };
const HERE = { workers: 1 };
const LIMITS = { maxGenerations: 2000, maxPopulation: null };

const replaysOf = (plan, runs, options) =>
  mapInOrder("replay", runs, (run) => ({ run: runReference(plan, run), census: true }), options);

test("results are those of an experiment, in order, wherever they are computed", async () => {
  const config = { grid: ["plane", "torus:16x16"], soup: { size: "8x8" }, runs: 60 };
  const [plan, rows] = [await planOf(config), await rowsOf(await runConfig(config), "runs")];
  const runs = rows.map(({ run }) => run);
  const here = await listOf(replaysOf(plan, runs, HERE));
  expect(here.map(([run, result]) => [run, result.finalPopulation, result.peakPopulation])).toEqual(
    rows.map((row) => [row.run, row.final_population, row.peak_population]),
  );
  const threads = watchThreads();
  expect(await listOf(replaysOf(plan, runs, { workers: 2, threadsAfterMs: 2 }))).toEqual(here);
  expect(threads).toEqual({ started: 2, running: 0 });
});

test("an analysis loses nothing on its way between threads", async () => {
  const names = ["lwss", "pulsar", "gosper-glider-gun", "r-pentomino"];
  const patterns = await readPlaced(names, { rule: null, grid: null }, 0);
  const inputOf = (pattern) => ({ pattern, limits: LIMITS, options: { census: true } });
  const analyses = (options) => listOf(mapInOrder("analyze", patterns, inputOf, options));
  expect(await analyses(ON_THREADS)).toEqual(await analyses(HERE));
});

test("an endless stream is read only a little ahead, and leaving the loop ends the threads", async () => {
  const plan = await planOf({ grid: "torus:8x8", soup: {}, runs: 1e9 });
  const threads = watchThreads();
  const source = { read: 0, isClosed: false };
  async function* runs() {
    try {
      for (;;) yield ++source.read;
    } finally {
      source.isClosed = true;
    }
  }
  for await (const [run] of replaysOf(plan, runs(), ON_THREADS)) if (run === 100) break;
  expect(source.read).toBeLessThan(1000);
  expect([source.isClosed, threads]).toEqual([true, { started: 2, running: 0 }]);
});

test("a small job starts no thread", async () => {
  const plan = await planOf({ patterns: ["glider", "block"] });
  const threads = watchThreads();
  const results = await listOf(replaysOf(plan, [1, 2], { workers: 2, threadsAfterMs: 60_000 }));
  expect([results.length, threads.started]).toEqual([2, 0]);
});

test.each([HERE, ON_THREADS])("a fault comes after the results before it: %j", async (options) => {
  const good = runReference(await planOf({ patterns: ["glider"] }), 1);
  const bad = { ...good, condition: { ...good.condition, rule: "B9" } };
  let results = 0;
  const consume = async () => {
    const inputOf = (run) => ({ run, census: false });
    for await (const _ of mapInOrder("replay", [good, good, bad, good], inputOf, options))
      results++;
  };
  await expect(consume()).rejects.toThrow(InputError);
  expect(results).toBe(2);
});

test("cells come back from a thread with their states", async () => {
  const run = runReference(
    await planOf({ rule: "/2/3", grid: "torus:12x12", soup: {}, runs: 1 }),
    1,
  );
  const pools = [new Pool(HERE), new Pool(ON_THREADS)];
  const [here, there] = await Promise.all(
    pools.map((pool) => pool.run("cells", { run, generation: 1 }).finally(() => pool.close())),
  );
  expect(here.states).toContain(2);
  expect(there).toEqual(here);
});
