// What the report makes of each kind of study. Charts are drawn only where a test reads them.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { call, ROOT, scratch } from "../support/cli.js";
import { outline, outlineOf } from "./outline.js";
import { readTable, readWorkbook, runInto } from "./support.js";

test("every observed measure is drawn over time and against each axis, and no script is loaded", async () => {
  const root = scratch({ "tilt.mjs": "export default (world) => -world.population;" });
  const dir = await runInto(root, {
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
    ["tilt", "density"].flatMap((name) => forms.map((form) => `observed-${name}${form}`)),
  );
  const svg = await draw("observed-tilt");
  const { tilt_mean: mean } = readTable(dir, "observations-summary").at(-1);
  expect(svg).toContain(`torus:16x16, Noise 0.01: ${mean.replace("-", "−")} (95%`);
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
  const dir = await runInto(scratch(), config);
  const all = await outlineOf(dir);
  const kept = await outlineOf(
    await runInto(scratch(), { ...config, keep: [{ lifespan: { max: 3 } }] }),
  );
  expect(kept.charts).toEqual(all.charts.filter((id) => id !== "periods"));
  for (const id of ["lifespan-histogram", "relaxation-time-scaling"]) {
    expect(await kept.draw(id)).toBe(await all.draw(id));
  }
  const ranking = ({ study }) => study.longest.map(({ run, period }) => [run, period]);
  expect(kept.study.tied).toBe(all.study.tied);
  expect(ranking(kept).length).toBeGreaterThan(0);
  expect(ranking(kept)).toEqual(ranking(all).slice(0, ranking(kept).length));
  expect(kept.text).toMatch(/of the 400 runs.*is left out: periods/);

  const lifespans = readTable(dir, "runs")
    .slice(300)
    .map(({ lifespan }) => Number(lifespan));
  const median = Math.floor(readTable(dir, "summary")[3].lifespan_median);
  const excess = lifespans
    .filter((lifespan) => lifespan > median)
    .map((lifespan) => lifespan - median);
  const { measure } = all.study.scalings[1];
  expect(measure.of(all.study.groups[3]).mean).toBeCloseTo(
    excess.reduce((a, b) => a + b) / excess.length,
    9,
  );
});

test("a space of rules gets a map and its extremes, and no pairs", async () => {
  const dir = await runInto(scratch(), {
    rule: { min: "B3/S2", max: "B0347/S234" },
    grid: "torus:12x12",
    soup: { density: 0.5 },
    runs: 2,
    observe: { at: { from: 20, to: 25 }, measures: ["activity"] },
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
  expect(text).toContain(
    `${Number(densest.observed_density_mean).toPrecision(3)} for ${densest.rule}.`,
  );
  expect(text).toContain("Not ranked: 16 rules with B0");
  expect((await draw("rule-map")).match(/<title>B/g).length).toBeGreaterThanOrEqual(32);
});

test("a large space marks its ranked rules, and tabulates those and Life as they are charted", async () => {
  const { study, text, plot, charts } = await outline({
    rule: [{ min: "B/S", max: "B12345678/S012345678", sample: 60 }, "life"],
    grid: "torus:12x12",
    soup: {},
    runs: 3,
    observe: { at: { from: 40, to: 50 }, measures: ["activity"] },
  });
  const { rankings, marks } = study.space;
  const { labels } = plot("rule-map");
  expect(labels.map(({ text }) => text).sort()).toEqual([...marks.values()].sort());
  expect(rankings.filter(({ leaders }) => !marks.has(leaders[0]))).toEqual([]);
  const life = study.groups.at(-1);
  const activity = labels.find(({ text }) => text === "Life").x;
  expect(activity).toBeCloseTo(life.observed_activity_mean / 144, 9);
  const table = /RuleLambda.*summary.csv has all 61 rules/.exec(text)[0];
  expect(table.match(/ of 3/g)).toHaveLength(marks.size);
  expect(table).toContain(`A: ${rankings[0].leaders[0].rule}`);
  expect(table).toContain("Mean activity per cell");
  expect(table).toMatch(new RegExp(`life \\(B3/S23\\)0.273.*${activity.toFixed(3).slice(0, 3)}`));
  expect(text).toContain("Longest mean lifespan, of the rules in which every run settled");
  expect(rankings[0].leaders.map(({ unsettled }) => unsettled)).toEqual([0, 0, 0, 0]);
  expect(text).toMatch(/minus that of rules of like lambda: −0\.\d/);
  expect(charts).not.toContain("periods");
  expect(text).not.toContain("commonest period");
});

test("a map whose dots are all of one colour says what that means", async () => {
  const config = { rule: { min: "B3/S2", max: "B36/S23" }, grid: "torus:16x16", runs: 1 };
  const { draw } = await outlineOf(
    await runInto(scratch(), { ...config, soup: {}, observe: { at: 2 } }),
  );
  expect(await draw("rule-map")).toMatch(/role-legend-label.*>unsettled</);
});

test("a family has records and exact means, and named rules keep their names", async () => {
  const config = { rule: ["life", "highlife"], patterns: ["polyominoes:5"], series: false };
  const { text } = await outlineOf(await runInto(scratch(), config));
  expect(text).toContain("longest lifespan 1103 · largest final population 116 · highest peak 319");
  expect(text).toContain("Unlike under life (B3/S23), a dead cell is born with 6");
  expect(text).not.toMatch(/95%|by chance|told apart/);
});

test("a pattern's ordinary run lies on the line of its random ones", async () => {
  const config = {
    patterns: ["pulsar"],
    grid: "torus:20x20",
    noise: [0, 0.01],
    runs: 2,
    observe: { at: 5 },
  };
  const { study } = await outlineOf(await runInto(scratch(), config));
  expect(study.samples.scales[0].lines[0].map(({ label }) => label)).toEqual([
    "pulsar, noise 0",
    "pulsar, noise 0.01",
  ]);
});

test("a gun is named, and grows with exponent 1 to generation 10^15", async () => {
  const observe = { at: { from: 10, to: 1e15, factor: 10 } };
  const dir = await runInto(scratch(), { patterns: ["gosper-gun"], observe, census: true });
  const { text, draw } = await outlineOf(dir);
  expect(text).toContain(
    "exponent 1.000 ± 0.001 for gosper-gun. That is fitted from generation 100,000,000 to 10¹⁵",
  );
  expect(text).toContain("Growth comes from 1 gun of period 30");
  expect(await draw("observed-population-over-time")).toContain("Population (cells), log scale");
  await call(["export", dir, "--to", "csv-excel"]);
  expect(readFileSync(join(dir, "export/observations.excel.csv"), "utf8")).toContain(
    `,1000000000000000,${readTable(dir, "observations").at(-1).population},gosper-gun,`,
  );
});

test("a workbook that rounds a number says so", async () => {
  const root = scratch({ "vast.mjs": "export default (world) => 2 ** (50 + world.population);" });
  const observe = { at: [0, 1], measures: ["./vast.mjs"] };
  const dir = await runInto(root, { patterns: ["glider"], observe });
  const { stdout, stderr } = await call(["export", dir, "--to", "xlsx"]);
  expect(stderr).toMatch(/warning: The workbook rounds 6 numbers past 2\^53.* observations\.csv/);
  const [header, first] = readWorkbook(stdout.trim()).get("observations").rows;
  expect(first[header.indexOf("vast")]).toBe(2 ** 55);
});

test("an unfinished folder is reported as far as it has come", async () => {
  const { text, study } = await outlineOf(join(ROOT, "test/fixtures/format-1-states/unfinished"));
  expect(study.outcomes.runs).toBeGreaterThan(0);
  expect(text).toContain(
    `This experiment is unfinished. The report covers the first ${study.outcomes.runs} of its`,
  );
});
