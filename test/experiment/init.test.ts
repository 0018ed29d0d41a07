import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, lifelab, scratch } from "../support/cli.js";
import { load } from "./support.js";

test("the starter runs as it is, and is valid with its comments switched on", async () => {
  const cwd = scratch();
  expect(lifelab(["init"], { cwd }).stdout).toContain("lifelab run experiment.yaml");
  const { status, stderr } = await call(["run", "experiment.yaml", "--quiet"], cwd);
  expect([status, stderr]).toEqual([0, ""]);
  expect(readdirSync(join(cwd, "results/experiment"))).toContain("summary.csv");

  const starter = readFileSync(join(cwd, "experiment.yaml"), "utf8");
  const { plan } = await load(starter.replace(/^( *)# (?=[a-z ])/gm, "$1"));
  expect([plan.conditions.length, plan.expect.length]).toEqual([4, 1]);
});

test("an existing file is never replaced", async () => {
  const cwd = scratch({ "mine.yaml": "precious" });
  const { status, stderr } = await call(["init", "mine.yaml"], cwd);
  expect([status, readFileSync(join(cwd, "mine.yaml"), "utf8")]).toEqual([1, "precious"]);
  expect(stderr).toContain("mine.yaml already exists");
});

test("YAML is not written under another format's name", async () => {
  const cwd = scratch();
  expect((await call(["init", "mine.json"], cwd)).stderr).toContain("lifelab init mine.yaml");
  expect(readdirSync(cwd)).toEqual([]);
});

test("a bare name gets the extension, and a folder the default name", async () => {
  const cwd = scratch();
  for (const name of ["sweep", "lab/"]) await call(["init", name], cwd);
  expect(readdirSync(cwd, { recursive: true }).sort()).toEqual([
    "lab",
    "lab/experiment.yaml",
    "sweep.yaml",
  ]);
});
