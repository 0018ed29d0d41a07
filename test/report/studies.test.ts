// What the report makes of each kind of study. Charts are drawn only where a test reads them.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { WIDE } from "../../src/report/charts/chart.js";
import { renderChart } from "../../src/report/charts/render.js";
import { findingsOf } from "../../src/report/page/findings.js";
import { keptNote, limitsNote, unfinishedNote } from "../../src/report/page/notes.js";
import { sectionsOf } from "../../src/report/page/sections.js";
import { studyResults } from "../../src/report/study/study.js";
import { openSoFar } from "../../src/store/index.js";
import { ROOT, scratch } from "../support/cli.js";
import { call, readTable, readWorkbook, textOf } from "./support.js";

/** Within this process, which spares each experiment the command's start-up. */
async function run(root: string, config: object) {
  const [file, dir] = [join(root, "config.json"), join(root, "out")];
  writeFileSync(file, JSON.stringify(config));
  const { status, stderr } = await call(["run", file, "--out", dir, "--quiet", "--workers", "1"]);
  expect(status, stderr).toBe(0);
  return dir;
}

async function outlineOf(dir: string) {
  const folder = openSoFar(dir);
  const study = await studyResults(folder);
  const blocks = sectionsOf(study, folder).flatMap(({ blocks }) => blocks);
  const charts = new Map(blocks.filter(({ id }) => id).map((chart) => [chart.id, chart]));
  const notes = [unfinishedNote(study), limitsNote(study), keptNote(study)];
  const text = textOf(
    [...findingsOf(study), ...notes, ...blocks].map((part) => part?.text ?? "").join(" "),
  );
  expect(text).not.toMatch(/NaN|undefined|null|Infinity/);
  const draw = (id) => renderChart(charts.get(id), WIDE, { scope: id, titled: true });
  return { study, text, charts: [...charts.keys()], draw };
}

test("every observed measure is drawn over time and against each axis, and no script is loaded", async () => {
  const root = scratch({ "tilt.mjs": "export default (world) => -world.population;" });
  const dir = await run(root, {
    grid: { torus: [8, 12, 16] },
    soup: { density: 0.4 },
    noise: [0, 1e-4, 1e-3, 1e-2],
    runs: 3,
    observe: { at: [2, 4, 6], measures: ["./tilt.mjs"] },
  });
  const trace = join(root, "loaded");
  writeFileSync(
    join(root, "tilt.mjs"),
    `(await import("node:fs")).writeFileSync(${JSON.stringify(trace)}, "");`,
  );
  const { charts, draw, text } = await outlineOf(dir);
  const forms = ["", "-by-grid", "-heat-map", "-over-time"];
  expect(charts.filter((id) => /^observed|lifespan/.test(id))).toEqual(
    ["density", "tilt"].flatMap((name) => forms.map((form) => `observed-${name}${form}`)),
  );
  const svg = await draw("observed-tilt");
  const { observed_tilt_mean: mean } = readTable(dir, "summary").at(-1);
  expect(svg).toContain(`torus:16x16, noise 0.01: ${mean.replace("-", "−")} (95%`);
  expect(svg).toContain("Noise, log scale");
  expect(await draw("population")).toContain("Density (share of cells alive)");
  expect(text).not.toContain("Raise");
  const sheets = readWorkbook((await call(["export", dir, "--to", "xlsx"])).stdout.trim());
  expect(sheets.get("observations-summary").rows[0]).toContain("tilt_sd");
  expect(sheets.get("observations").rows).toHaveLength(1 + 12 * 3 * 3);
  expect(existsSync(trace)).toBe(false);
});

test("with keep, every figure is still that of all runs", async () => {
  const config = {
    grid: { torus: [6, 8, 11, 16] },
    soup: { density: 0.3 },
    runs: 100,
    series: false,
  };
  const dir = await run(scratch(), config);
  const all = await outlineOf(dir);
  const kept = await outlineOf(
    await run(scratch(), { ...config, keep: [{ lifespan: { max: 3 } }] }),
  );
  expect(kept.charts).toEqual(all.charts.filter((id) => id !== "periods"));
  for (const id of ["lifespan-histogram", "relaxation-time-scaling"]) {
    expect(await kept.draw(id)).toBe(await all.draw(id));
  }
  const ranking = ({ study }) => study.longest.map(({ run, period }) => [run, period]);
  expect(kept.study.tied).toBe(all.study.tied);
  expect(ranking(kept).length).toBeGreaterThan(0);
  expect(ranking(kept)).toEqual(ranking(all).slice(0, ranking(kept).length));
  expect(kept.text).toMatch(/of the 400 runs.*could not be drawn: the chart of periods/);

  const lifespans = readTable(dir, "runs")
    .slice(300)
    .map(({ lifespan }) => Number(lifespan));
  const median = Math.floor(readTable(dir, "summary")[3].lifespan_median);
  const excess = lifespans
    .filter((lifespan) => lifespan > median)
    .map((lifespan) => lifespan - median);
  const { quantity } = all.study.scalings[1];
  expect(quantity.of(all.study.groups[3]).mean).toBeCloseTo(
    excess.reduce((a, b) => a + b) / excess.length,
    9,
  );
});

test("a space of rules gets a map and its extremes, and no pairs", async () => {
  const dir = await run(scratch(), {
    rule: { min: "B3/S2", max: "B0347/S234" },
    grid: "torus:12x12",
    soup: { density: 0.5 },
    runs: 2,
    observe: { at: [20, 21], measures: ["activity"] },
  });
  const { charts, study, text, draw } = await outlineOf(dir);
  expect(charts).toEqual([
    "rule-map",
    "observed-density-by-lambda",
    "observed-activity-by-lambda",
    "outcomes",
  ]);
  expect(study.pairs).toEqual([]);
  const steady = readTable(dir, "summary").filter(({ rule }) => !rule.startsWith("B0"));
  const [densest] = steady.sort((a, b) => b.observed_density_mean - a.observed_density_mean);
  expect(text).toContain(`Highest mean density${densest.rule}:`);
  expect(text).toContain("Not ranked: 16 rules with B0");
  expect((await draw("rule-map")).match(/<title>B/g).length).toBeGreaterThanOrEqual(32);
});

test("a map whose dots are all of one colour says what that means", async () => {
  const config = { rule: { min: "B3/S2", max: "B36/S23" }, grid: "torus:16x16", runs: 1 };
  const { draw } = await outlineOf(
    await run(scratch(), { ...config, soup: {}, observe: { at: 2 } }),
  );
  expect(textOf(await draw("rule-map"))).toContain('commonest outcome of each is "unsettled"');
});

test("a family has records and exact means, and named rules keep their names", async () => {
  const config = { rule: ["life", "highlife"], patterns: ["polyominoes:5"], series: false };
  const { text } = await outlineOf(await run(scratch(), config));
  expect(text).toContain("longest lifespan 1103 · largest final population 116 · highest peak 319");
  expect(text).toContain(
    "highlife (B36/S23) differs from life (B3/S23) in that a dead cell is born with 6",
  );
  expect(text).not.toMatch(/95%|chance/);
});

test("a measure that is sampled unevenly is told by its course, not by its mean", async () => {
  const config = { patterns: ["r-pentomino"], observe: { at: [0, 1, 821, 1103] }, series: false };
  const { text } = await outlineOf(await run(scratch(), config));
  expect(text).toContain(
    "The population goes from 5 at generation 0 to 116 at generation 1103, by way of 319 at generation 821. r-pentomino",
  );
});

test("a pattern's ordinary run lies on the line of its random ones", async () => {
  const config = {
    patterns: ["pulsar"],
    grid: "torus:20x20",
    noise: [0, 0.01],
    runs: 2,
    observe: { at: 5 },
  };
  const { study } = await outlineOf(await run(scratch(), config));
  expect(study.samples.scales[0].lines[0].map(({ label }) => label)).toEqual([
    "pulsar, noise 0",
    "pulsar, noise 0.01",
  ]);
});

test("no claim is made on observed means that lack exploded runs", async () => {
  const config = {
    rule: "B2/S",
    soup: { size: "8x8", density: [0.02, 0.5] },
    runs: 4,
    max_population: 300,
  };
  const { text } = await outlineOf(await run(scratch(), { ...config, observe: { at: [1, 200] } }));
  expect(text).toMatch(
    /cannot be compared.* For density 0.5 it is [\d.]+†, which leaves out 4 exploded runs/,
  );
});

test("exploded runs leave no steepest change, no exponent and no unmarked course", async () => {
  const config = { rule: "B34/S34", runs: 20, max_population: 150, series: false };
  const soup = { size: "10x10", density: { from: 0.1, to: 0.8, step: 0.1 } };
  const swept = await outlineOf(
    await run(scratch(), { ...config, soup, observe: { at: [5, 60] } }),
  );
  expect(swept.text).not.toContain("steepest");
  const observe = { at: { from: 1, to: 1e4, factor: 10 } };
  const far = await outlineOf(
    await run(scratch(), { ...config, soup: { size: "10x10", density: 0.25 }, observe }),
  );
  expect(far.text).not.toContain("power law");
  expect(far.text).toMatch(/at generation 10,000.*†, as \d+ exploded runs of 20 drop out of it/);
});

test("what a limit cut short is marked: periods, a pattern's peak, and avalanches", async () => {
  const config = { patterns: ["pulsar", "acorn"], grid: "torus:24x24", max_generations: 4 };
  const { text } = await outlineOf(await run(scratch(), { ...config, perturb: { flips: 200 } }));
  expect(text).toContain("no period but 3†.");
  expect(text).toMatch(/acornunsettled–+\d+†\d+†/);
  expect(text).toMatch(/1 of 2 runs .* is unsettled.* 1 avalanche reached the limit/);
});

test("a gun is named, and grows with exponent 1 to generation 10^15", async () => {
  const observe = { at: { from: 10, to: 1e15, factor: 10 } };
  const dir = await run(scratch(), { patterns: ["gosper-gun"], observe, census: true });
  const { text, draw } = await outlineOf(dir);
  expect(text).toContain("fits a power law of exponent 1.000 ± 0.001 (fitted from 10⁸ to 10¹⁵)");
  expect(text).toContain("1 source: a gun of period 30");
  expect(await draw("observed-population-over-time")).toContain("Population (cells), log scale");
  await call(["export", dir, "--to", "csv-excel"]);
  expect(readFileSync(join(dir, "export/observations.excel.csv"), "utf8")).toContain(
    `,1000000000000000,${readTable(dir, "observations").at(-1).population}\r\n`,
  );
});

test("a workbook that rounds a number says so", async () => {
  const root = scratch({ "vast.mjs": "export default (world) => 2 ** (50 + world.population);" });
  const observe = { at: [0, 1], measures: ["./vast.mjs"] };
  const dir = await run(root, { patterns: ["glider"], observe });
  const { stdout, stderr } = await call(["export", dir, "--to", "xlsx"]);
  expect(stderr).toMatch(/warning: The workbook rounds 6 numbers past 2\^53.* observations\.csv/);
  expect(readWorkbook(stdout.trim()).get("observations").rows[1].at(-1)).toBe(2 ** 55);
});

test("avalanches are counted by size, and those cut short are flagged", async () => {
  const config = { patterns: ["pulsar"], grid: "torus:24x24", perturb: { flips: 200 } };
  const dir = await run(scratch(), config);
  const { study, draw } = await outlineOf(dir);
  const sizes = readTable(dir, "avalanches").map(({ size }) => Number(size));
  const [{ bins }] = study.avalanches.measures[0].distributions;
  expect(bins.total + bins.zeros).toBe(sizes.length);
  expect(await draw("avalanche-size")).toContain(
    `size 1: ${sizes.filter((size) => size === 1).length} avalanches`,
  );
  const { text } = await outlineOf(await run(scratch(), { ...config, max_generations: 4 }));
  expect(text).toContain("† 1 avalanche reached the limit");
});

test("an unfinished folder is reported as far as it has come", async () => {
  const { text, study } = await outlineOf(join(ROOT, "test/fixtures/format-1-states/unfinished"));
  expect(study.totals.runs).toBeGreaterThan(0);
  expect(text).toContain(
    `This experiment is unfinished. The report covers the first ${study.totals.runs} of its`,
  );
});
