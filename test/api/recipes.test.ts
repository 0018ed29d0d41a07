import { spawnSync } from "node:child_process";
import { mkdirSync, readFileSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import pairCorrelation from "../../experiments/measures/pair-correlation.mjs";
import { createWorld } from "../../src/index.js";
import { ROOT, scratch } from "../support/cli.js";

test("each recipe prints what its comments show", () => {
  const [, page] = readFileSync(join(ROOT, "docs/guides/api.md"), "utf8").split("\n## Recipes\n");
  const recipes = [...page.matchAll(/```js\n(.*?)```/gs)].map(([, code]) => code);
  expect(recipes.length).toBeGreaterThan(3);
  const files = Object.fromEntries(recipes.map((code, i) => [`${i}.mjs`, code]));
  const all = Object.keys(files).map((name) => `await import("./${name}");`);
  const cwd = scratch({ ...files, "all.mjs": all.join("\n") });
  mkdirSync(join(cwd, "node_modules"));
  symlinkSync(ROOT, join(cwd, "node_modules/lifelab"), "junction");
  const { stdout, stderr } = spawnSync(process.execPath, ["all.mjs"], {
    cwd,
    encoding: "utf8",
    env: { ...process.env, FORCE_COLOR: "0" },
  });
  expect(stdout, stderr).toBe(page.match(/(?<=^\/\/ ).*\n/gm).join(""));
});

test("the shipped pair correlation counts pairs across the seams", async () => {
  // Each cell of the row has one of its two pairs, at a density of 1/8.
  const row = await createWorld({ text: "8o!" }, { grid: "torus:8x8" });
  expect(pairCorrelation(row)).toBe(4);
  expect(pairCorrelation(await createWorld("glider"))).toBeNull();
});
