import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TABLES as ALL_TABLES, everyColumn, TEXT_COLUMNS } from "../../src/experiment/columns.js";
import { meaningOf } from "../../src/report/export/meanings.js";
import { exportWorkbook } from "../../src/report/export/workbook.js";
import { Output } from "../../src/report/output.js";
import { CellFinder } from "../../src/report/sheets/cell-finder.js";
import { wideSheets } from "../../src/report/sheets/wide-sheets.js";
import { Worksheet } from "../../src/report/sheets/worksheet.js";
import { columnLetters } from "../../src/report/sheets/xml.js";
import { resultsOf } from "../../src/report/study/results.js";
import { openResults } from "../../src/store/index.js";
import { call, scratch } from "../support/cli.js";
import { runConfig } from "../support/results.js";
import {
  AWKWARD_NAMES,
  exportedTable,
  MIXED,
  readCharts,
  readTable,
  readWorkbook,
  runInto,
  sharedResults,
} from "./support.js";

const results = sharedResults(MIXED);
const TABLES = ["summary", "runs", "census", "series-summary", "series"];

function expectedRows(table: string) {
  const rows = exportedTable(results.dir, table);
  const cell = ([column, field]) =>
    field === "" ? null : TEXT_COLUMNS.has(column) ? field.replace(/^'/, "") : Number(field);
  return [Object.keys(rows[0]), ...rows.map((row) => Object.entries(row).map(cell))];
}

/** The points of all "series by run" sheets, as series.csv has them. */
function pointsOf(sheets) {
  const points = [];
  for (const [name, { rows }] of sheets) {
    if (!name.startsWith("series by run")) continue;
    for (const row of rows.slice(1)) {
      row.forEach((population, column) => {
        if (column === 0 || population === null) return;
        points.push([Number(/^run (\d+): /.exec(rows[0][column])[1]), row[0], population]);
      });
    }
  }
  return points.sort((a, b) => a[0] - b[0] || a[1] - b[1]);
}

const seriesPoints = () =>
  readTable(results.dir, "series").map((row) => [+row.run, +row.generation, +row.population]);

test("each table is a sheet of true numbers and plain text, with a frozen header and a filter", async () => {
  const { status, stdout } = await call(["export", results.dir]);
  expect(status).toBe(0);
  const sheets = readWorkbook(stdout.trim());
  expect([...sheets.keys()]).toEqual([
    "charts",
    "about",
    "summary",
    "population by condition",
    ...TABLES.slice(1),
    "growth",
    "series by run",
    "chart data",
  ]);
  expect(sheets.get("series by run").rows[0].at(-1)).toBe("run 100: B36/S23, initial density 0.4");
  for (const table of TABLES) {
    const { xml, rows } = sheets.get(table);
    expect(rows).toEqual(expectedRows(table));
    expect(xml).toMatch(/<pane [^>]*ySplit="1"[^>]*state="frozen"/);
    expect(xml).toContain(
      `<autoFilter ref="A1:${columnLetters(rows[0].length - 1)}${rows.length}"`,
    );
    expect(xml).not.toContain("<f>");
  }
  expect(sheets.get("runs").rows.map((row) => row[2])).toEqual(
    expect.arrayContaining(AWKWARD_NAMES),
  );
  expect(pointsOf(sheets)).toEqual(seriesPoints());
});

test("the charts hold the values of the cells that they refer to", async () => {
  const path = (await call(["export", results.dir])).stdout.trim();
  const [charts, sheets] = [readCharts(path), readWorkbook(path)];
  expect(charts.map(({ title }) => title)).toEqual(
    expect.arrayContaining([
      "Mean lifespan against initial density",
      "Mean population over time",
      "Survival: the share of runs still active",
      "The commonest objects left by soups under B3/S23",
    ]),
  );
  for (const { reference, values } of charts.flatMap(({ ranges }) => ranges)) {
    const [, sheet, letter, first, last = first] = /^'(.*)'!\$(\w)\$(\d+)(?::\$\w\$(\d+))?$/.exec(
      reference,
    );
    const cells = sheets
      .get(sheet)
      .rows.slice(+first - 1, +last)
      .map((row) => row[letter.charCodeAt(0) - 65]);
    expect(values, reference).toEqual(cells);
  }
  // A spreadsheet cannot place zero on a logarithmic axis.
  const population = charts.find(({ title }) => title === "Mean population over time");
  expect(population.xml).toContain("<c:logBase");
  expect(population.ranges.find(({ role }) => role === "xVal").reference).toMatch(
    /^'population by condition'!\$A\$3:/,
  );
});

test("a swept mean has the interval of the summary as its error bars", async () => {
  const config = { grid: "torus:8x8", soup: { density: [0.3, 0.4, 0.5] }, runs: 20 };
  const dir = await runConfig(config);
  const [{ ranges }] = readCharts((await call(["export", dir])).stdout.trim());
  const valuesOf = (role: string) => ranges.find((range) => range.role === role).values;
  expect(valuesOf("xVal")).toEqual([0.3, 0.4, 0.5]);
  readTable(dir, "summary").forEach((row, i) => {
    expect(valuesOf("yVal")[i]).toBe(+row.lifespan_mean);
    expect(valuesOf("yVal")[i] + valuesOf("plus")[i]).toBeCloseTo(+row.lifespan_ci_high, 6);
    expect(valuesOf("yVal")[i] - valuesOf("minus")[i]).toBeCloseTo(+row.lifespan_ci_low, 6);
  });
});

test.each([
  ["points", "yVal", { grid: "torus:8x8", soup: { density: [0.3, 0.4, 0.5] } }],
  ["bars", "val", { grid: ["torus:8x8", "box:8x8"], soup: {} }],
])("the axis of %s starts at zero, and has room for the error bars", async (_, role, config) => {
  const dir = await runConfig({ ...config, runs: 20, series: false });
  const [{ xml, ranges }] = readCharts((await call(["export", dir])).stdout.trim());
  const heights = ranges.filter((range) => range.role === role).flatMap(({ values }) => values);
  const highest = Math.max(...readTable(dir, "summary").map((row) => +row.lifespan_ci_high));
  expect(Math.max(...heights)).toBeCloseTo(highest, 6);
  expect(xml.split("<c:valAx>").at(-1)).toContain('<c:min val="0"/>');
});

test("a census comes before the charts over time, and a survival curve begins where its axis does", async () => {
  const soup = { density: [0.4, 0.9] };
  const dir = await runConfig({ grid: "torus:16x16", soup, runs: 30, census: true });
  const charts = readCharts((await call(["export", dir])).stdout.trim());
  const place = (start: string) => charts.findIndex(({ title }) => title.startsWith(start));
  expect(place("The commonest objects")).toBeLessThan(place("Mean population over time"));
  const { xml, ranges } = charts[place("Survival")];
  expect(xml).toContain("<c:logBase");
  const first = (role: string) => ranges.find((range) => range.role === role).values[0];
  expect([first("xVal"), first("yVal")]).toEqual([1, 1]);
});

test("a workbook that is too large is refused at once, with its size", async () => {
  const small = resultsOf(openResults(results.dir));
  const large = { ...small, count: (table) => (table === "series" ? 30_000_000 : 0) };
  const out = scratch();
  await expect(exportWorkbook(large, new Output(out, expect.unreachable))).rejects.toThrow(
    "would have 300,000,000 cells, and the limit is 250,000,000",
  );
  expect(readdirSync(out)).toEqual([]);
});

test("no text is longer than Excel takes in a cell or in a formula", () => {
  const row = new Worksheet({ name: "s", widths: [1] }).row(["o".repeat(40_000)]);
  expect(/<t>(.*)<\/t>/.exec(row)[1]).toBe(`${"o".repeat(32_766)}…`);
  const finder = new CellFinder();
  finder.addTable("census", ["apgcode", "share"], 2);
  const formula = (apgcode) =>
    finder.formulaFor({ table: "census", column: "share", where: { apgcode } });
  expect(formula("xs4_33")).toBe(`SUMIFS('census'!$B$2:$B$3,'census'!$A$2:$A$3,"xs4_33")`);
  expect(formula("x".repeat(256))).toBeNull();
});

test("observed measures get wide sheets, and a taken name gets a prefix", async () => {
  const script = "a_measure_with_a_very_long_name";
  const root = scratch({
    [`${script}_1.mjs`]: "export default () => 1",
    [`${script}_2.mjs`]: "export default () => 2",
  });
  const dir = await runInto(root, {
    grid: "torus:8x8",
    soup: { density: [0.3, 0.5] },
    runs: 3,
    observe: { at: [0, 2, 5], measures: ["births", `./${script}_1.mjs`, `./${script}_2.mjs`] },
  });
  const sheets = readWorkbook((await call(["export", dir])).stdout.trim());
  const wide = {
    "population by condition": ["series-summary", "population"],
    "observed population": ["observations-summary", "population"],
    "density by condition": ["observations-summary", "density"],
    "births by condition": ["observations-summary", "births"],
    [script]: ["observations-summary", `${script}_1`],
    "a_measure_with_a_very_long_na 2": ["observations-summary", `${script}_2`],
  };
  for (const [name, [table, measure]] of Object.entries(wide)) {
    const [header, ...rows] = sheets.get(name).rows;
    expect(header).toEqual(["generation", "initial density 0.3", "initial density 0.5"]);
    for (const { condition, generation, [`${measure}_mean`]: mean } of readTable(dir, table)) {
      expect(rows.find((row) => row[0] === +generation)[condition]).toBe(mean ? +mean : null);
    }
  }
  const [header, first] = sheets.get("observations").rows;
  expect(first[header.indexOf("soup_density")]).toBe(0.3);
  expect(first[header.indexOf("density")]).toBe(+readTable(dir, "observations")[0].density);

  const about = sheets.get("about").rows;
  const meanings = (column: string) =>
    about.filter((row) => row[0] === column).map((row) => row[1]);
  expect(meanings("Runs")).toEqual(["6 runs in 2 conditions"]);
  expect(meanings("density")).toEqual([
    expect.stringMatching(/starts alive/),
    expect.stringMatching(/grid's cells/),
  ]);
  for (const column of header) expect(meanings(column), column).not.toEqual([]);
});

test("every column that a table can have has a meaning", () => {
  const unexplained = ALL_TABLES.flatMap((table) =>
    everyColumn([table]).filter((name) => {
      const meaning = meaningOf(table, { name, isAdded: false });
      return !meaning || meaning.includes("your script");
    }),
  );
  expect(unexplained).toEqual([]);
});

test("rows past a sheet's limit continue on further sheets", async () => {
  // 128 runs fill exactly four sheets of a header and 32 rows.
  const { path } = await exportWorkbook(
    resultsOf(openResults(results.dir)),
    new Output(results.dir, expect.unreachable),
    33,
  );
  const sheets = readWorkbook(path);
  const parts = [...sheets.keys()].filter((name) => name.startsWith("runs"));
  expect(parts).toEqual(["runs", "runs 2", "runs 3", "runs 4"]);
  const [header, ...runs] = expectedRows("runs");
  expect(parts.flatMap((name) => sheets.get(name).rows.slice(1))).toEqual(runs);
  expect(sheets.get("runs 4").rows[0]).toEqual(header);
  for (const { rows } of [...sheets.values()].slice(2, -1))
    expect(rows.length).toBeLessThanOrEqual(33);
  expect(pointsOf(sheets)).toEqual(seriesPoints());
});

test("a wide sheet continues on another after its last column", async () => {
  const points = Array.from({ length: 600 }, (_, i) => ({
    run: i + 1,
    generation: 0,
    population: 1,
  }));
  const runs = [];
  const layout = { name: "s", key: "run", value: "population", mostColumns: 255, titleOf: String };
  for await (const { header } of wideSheets(points, layout)) runs.push(header.length - 1);
  expect(runs).toEqual([255, 255, 90]);
});

test("a table that was changed is refused, and the last workbook stays", async () => {
  const dir = join(scratch(), "copy");
  cpSync(results.dir, dir, { recursive: true, filter: (path) => !path.endsWith("export") });
  const workbook = (await call(["export", dir, "--to", "xlsx"])).stdout.trim();
  const before = readFileSync(workbook);
  const runs = join(dir, "runs.csv");
  writeFileSync(runs, readFileSync(runs, "utf8").replace("B36/S23", "B37/S23"));
  const { status, stderr } = await call(["export", dir, "--to", "xlsx"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/^error: .*runs\.csv.*\n$/)]);
  expect(readFileSync(workbook)).toEqual(before);
  expect(readdirSync(join(dir, "export"))).toEqual(["results.xlsx"]);
});

test("columns are lettered up to the last that a sheet has", () => {
  const letters = [0, 25, 26, 701, 702, 16_383].map(columnLetters);
  expect(letters).toEqual(["A", "Z", "AA", "ZZ", "AAA", "XFD"]);
});

test("text that XML or a spreadsheet would change is coded", () => {
  const row = new Worksheet({ name: "s", widths: [1] }).row([" a\u0001_x0041_\r"]);
  expect(row).toContain('<t xml:space="preserve"> a_x0001__x005F_x0041__x000D_</t>');
});
