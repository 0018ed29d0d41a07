// No figure on the page leaves out runs that a limit stopped.
import { cpSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { caveatsOf } from "../../src/store/caveats.js";
import { ROOT, scratch } from "../support/cli.js";
import { outline, outlineOf } from "./outline.js";
import { readTable, runInto } from "./support.js";

test("an observed mean that would lack exploded runs is not given", async () => {
  const soup = { size: "8x8", density: [0.02, 0.5] };
  const config = { rule: "B2/S", soup, runs: 4, max_population: 300, observe: { at: [1, 2000] } };
  const { text, plot } = await outline(config);
  expect(text).toMatch(/\d runs exploded, and no mean is given from there on/);
  expect(text).toMatch(/initial density 0.5[\d.]+[\d. to]+–4/);
  expect(plot("observed-population-over-time").series[1].points.map(({ x }) => x)).toEqual([1]);
});

test("exploded runs leave no steepest change and no exponent", async () => {
  const config = { rule: "B34/S34", runs: 4, max_population: 150, series: false };
  const soup = { size: "10x10", density: [0.02, 0.04, 0.06, 0.08, 0.1, 0.5] };
  const swept = await outline({ ...config, soup, observe: { at: [5, 1e4] } });
  expect(swept.study.observations.exploded.size).toBeGreaterThan(0);
  expect(swept.text).not.toContain("steeply");
  const observe = { at: { from: 1, to: 1e4, factor: 10 } };
  const far = await outline({ ...config, soup: { size: "10x10", density: 0.4 }, observe });
  expect(far.study.observations.exploded.size).toBe(1);
  expect(far.text).not.toContain("exponent 0");
  expect(far.answer).not.toMatch(/power law|10,000/);
});

test("a mean lifespan is a lower bound where runs are unsettled, and the density is headed so", async () => {
  const config = { grid: "torus:50x50", soup: { density: 0.5 }, runs: 1000, series: false };
  const { text, answer } = await outline({ ...config, max_generations: 500 });
  expect(answer).toMatch(
    /^The mean lifespan is 451\+ generations. The mean final density \(unsettled runs taken at the limit, generation 500\) is/,
  );
  expect(text.match(/lower bound/g)).toHaveLength(1);
  expect(text).toContain("Raise max_generations");
  expect(text).not.toContain("347");
  const early = await outline({ ...config, observe: { at: 200 } });
  expect(early.text).toMatch(/taken at the limit, generation 200\).*all soups199\+/);
  expect(early.text).not.toMatch(/167\.8|168|Raise/);
});

test("nothing is fitted, paired or averaged over only the runs that settled", async () => {
  const config = { rule: ["life", "highlife"], grid: { torus: [12, 16, 24] }, soup: {}, runs: 60 };
  const { study, plot, text } = await outline({ ...config, max_generations: 120, census: true });
  expect(study.groups.every(({ unsettled }) => unsettled > 0)).toBe(true);
  expect(plot("lifespan").series[0].points.map(({ y, limit }) => [y, limit])).toEqual(
    study.groups.slice(0, 3).map((group) => [group.lifespan_restricted_mean, "lower bound"]),
  );
  expect(study.pairs.map(({ difference }) => difference)).toEqual([null, null, null]);
  expect(study.scalings.map(({ laws }) => laws.size)).toEqual([0, 0]);
  expect(study.groups.map(study.scalings[1].measure.of)).toEqual(Array(6).fill(null));
  expect(text).toMatch(/in the runs that settled, are .* In all, \d+ settled runs left/);
});

test("no higher limit is advised for a pattern that was observed to the end", async () => {
  const config = { patterns: ["acorn", "glider", "block"], max_population: 50, series: false };
  const { text } = await outline({ ...config, observe: { at: 300 } });
  expect(text).toContain("had not settled when a limit stopped them. They were observed");
  expect(text).not.toContain("Raise");
});

test("no higher limit is advised under noise", async () => {
  const config = { grid: "torus:8x8", soup: {}, noise: [0, 0.01], runs: 3, max_generations: 50 };
  const { text } = await outline(config);
  expect(text).toContain("Under random updates a run may never settle, so add observe");
  expect(text).not.toContain("Raise");
});

test("under synchrony alone, the page and the terminal give the same advice", async () => {
  const config = { grid: "torus:16x16", soup: {}, synchrony: 0.5, runs: 3, max_generations: 5 };
  const { text, study } = await outline(config);
  const advice =
    "Raise max_generations to follow them further. Under random updates a run may never settle";
  expect(text).toContain(advice);
  expect(caveatsOf(study.folders[0].manifest)).toEqual([expect.stringContaining(advice)]);
});

test("the report of a folder in format 2 has the right figures too", async () => {
  const dir = join(scratch(), "old");
  cpSync(join(ROOT, "test/fixtures/format-2/bounded/finished"), dir, { recursive: true });
  const stored = readTable(dir, "summary").find((row) => row.unsettled > 0 && row.lifespan_mean);
  const runs = readTable(dir, "runs").filter(({ condition }) => condition === stored.condition);
  const restricted =
    runs.reduce((sum, run) => sum + Number(run.lifespan || run.generations), 0) / runs.length;
  const { text, plot } = await outlineOf(dir);
  expect(text).toContain(`${Math.floor(restricted)}+`);
  expect(plot("lifespan").series[0].points.map(({ y }) => y)).not.toContain(
    Number(stored.lifespan_mean),
  );
  expect(text).toMatch(/chains of avalanches ended early: \d+ on an empty grid/);
});

test("a pattern that was stopped has no peak, and its final population is headed so", async () => {
  const { text } = await outline({
    patterns: ["pulsar", "acorn"],
    grid: "torus:24x24",
    max_generations: 4,
  });
  expect(text).toContain("Final population (unsettled runs taken at the limit, generation 4)");
  expect(text).toMatch(/acornunsettled–––\d+––2/);
});

test("avalanches are counted by size, and chains that ended early by their cause", async () => {
  const config = { patterns: ["pulsar"], grid: "torus:24x24", perturb: { flips: 200 } };
  const dir = await runInto(scratch(), config);
  const { study, draw } = await outlineOf(dir);
  const sizes = readTable(dir, "avalanches").map(({ size }) => Number(size));
  const [{ bins }] = study.avalanches[0].distributions;
  expect(bins.total + bins.zeros).toBe(sizes.length);
  expect(await draw("avalanche-size")).toContain(
    `size 1 (${sizes.filter((size) => size === 1).length} avalanches)`,
  );
  const { text } = await outline({ ...config, max_generations: 4 });
  expect(text).toContain("1 of 1 chain of avalanches ended early: 1 at an avalanche that did not");
  expect(text).toContain("size is unknown for 1 condition in which an avalanche did not settle");
});
