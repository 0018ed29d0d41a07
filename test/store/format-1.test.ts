// test/fixtures/format-1 was written by the first release. Never regenerate it.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { runsOfShard } from "../../src/store/shards.js";
import { lifelab, ROOT, scratch } from "../support/cli.js";
import { rowsOf, tablesOf } from "../support/results.js";

const KEPT = join(ROOT, "test/fixtures/format-1");

test("a folder of format version 1 opens", async () => {
  const runs = await rowsOf(KEPT, "runs");
  expect(runs).toHaveLength(24);
  expect(runs[0]).toMatchObject({ pattern: "r-pentomino", lifespan: 1103, dx: null });
  expect(runs[3]).toMatchObject({ pattern: '=Größe, "x"', dx: -1 });
});

test("its manifest alone gives the same tables again", () => {
  const cwd = scratch();
  cpSync(join(KEPT, "manifest.json"), join(cwd, "manifest.json"));
  expect(lifelab(["run", "manifest.json", "--out", "again"], { cwd }).status).toBe(0);
  expect(tablesOf(join(cwd, "again"))).toMatchObject(tablesOf(KEPT));
});

test("runs are dealt to shards as its shard folders assume", () => {
  const shardOf = (firstRun) =>
    [1, 2, 3].find((index) => runsOfShard({ firstRun, runs: 1 }, { index, count: 3 }));
  expect(Array.from({ length: 12 }, (_, i) => shardOf(i + 1)).join("")).toBe("123231123312");
});
