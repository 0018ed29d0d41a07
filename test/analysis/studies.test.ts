// `.ci/run` runs the studies in full.
import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { loadExperiment } from "../../src/experiment/load.js";

const STUDIES = readdirSync("experiments/studies").filter((name) => name.endsWith(".yaml"));

test.each(STUDIES)("%s plans without a warning, and has expectations", async (name) => {
  const { plan, warnings } = await loadExperiment(`experiments/studies/${name}`);
  expect(warnings).toEqual([]);
  expect(plan.expect.length).toBeGreaterThan(0);
});

test("docs/start/studies.md names every study, and no other", () => {
  const named = readFileSync("docs/start/studies.md", "utf8").match(/(?<=^\| \[`)[\w-]+\.yaml/gm);
  expect(named?.toSorted()).toEqual(STUDIES.toSorted());
});
