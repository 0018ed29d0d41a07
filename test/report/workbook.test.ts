import { cpSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { TEXT_COLUMNS } from "../../src/experiment/columns.js";
import { exportWorkbook } from "../../src/report/export.js";
import { Output } from "../../src/report/output.js";
import { seriesByRun } from "../../src/report/sheets/series-by-run.js";
import { columnLetters, Worksheet } from "../../src/report/sheets/worksheet.js";
import { openResults } from "../../src/store/index.js";
import { scratch } from "../support/cli.js";
import { AWKWARD_NAMES, call, MIXED, readTable, readWorkbook, sharedResults } from "./support.js";

const results = sharedResults(MIXED);
const TABLES = ["summary", "runs", "census", "series-summary", "series"];

function expectedRows(table: string) {
  const rows = readTable(results.dir, table);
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
  const { status, stdout } = await call(["export", results.dir, "--to", "xlsx"]);
  expect(status).toBe(0);
  const sheets = readWorkbook(stdout.trim());
  expect([...sheets.keys()]).toEqual([...TABLES, "growth", "series by run"]);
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

test("rows past a sheet's limit continue on further sheets", async () => {
  // 128 runs fill exactly four sheets of a header and 32 rows.
  const { path } = await exportWorkbook(
    openResults(results.dir),
    new Output(results.dir, expect.unreachable),
    33,
  );
  const sheets = readWorkbook(path);
  const parts = [...sheets.keys()].filter((name) => name.startsWith("runs"));
  expect(parts).toEqual(["runs", "runs 2", "runs 3", "runs 4"]);
  const [header, ...runs] = expectedRows("runs");
  expect(parts.flatMap((name) => sheets.get(name).rows.slice(1))).toEqual(runs);
  expect(sheets.get("runs 4").rows[0]).toEqual(header);
  for (const { rows } of sheets.values()) expect(rows.length).toBeLessThanOrEqual(33);
  expect(pointsOf(sheets)).toEqual(seriesPoints());
});

test("a sheet of series holds no more runs than an Excel chart takes", async () => {
  const points = Array.from({ length: 600 }, (_, i) => ({
    run: i + 1,
    generation: 0,
    population: 1,
  }));
  const runs = [];
  for await (const { columns } of seriesByRun(points, String)) runs.push(columns.length - 1);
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
  const row = new Worksheet("s", [{ title: "t", width: 1 }]).row([" a\u0001_x0041_\r"]);
  expect(row).toContain('<t xml:space="preserve"> a_x0001__x005F_x0041__x000D_</t>');
});
