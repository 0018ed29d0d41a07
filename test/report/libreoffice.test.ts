import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { parse } from "csv-parse/sync";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { COLUMNS, TEXT_COLUMNS } from "../../src/experiment/columns.js";
import { columnLetters } from "../../src/report/sheets/xml.js";
import { call, scratch } from "../support/cli.js";
import { rowsOf, runConfig, SPREADSHEET_CONFIG } from "../support/results.js";
import {
  AWKWARD_NAMES,
  findProgram,
  MIXED,
  readCharts,
  readTable,
  readWorkbook,
  sharedResults,
} from "./support.js";

const soffice = findProgram("soffice");

describe.skipIf(!soffice)("LibreOffice", () => {
  const results = sharedResults({
    ...MIXED,
    max_generations: 100_000,
    series: { runs: 1, every: 100 },
  });

  function convert(paths: string[], filter: string, into: string, importFlags = []) {
    const profile = `-env:UserInstallation=${pathToFileURL(join(results.root, "profile"))}`;
    const flags = [...importFlags, "--convert-to", filter, "--outdir", into, ...paths];
    execFileSync(soffice, [profile, "--headless", ...flags], { stdio: "ignore" });
  }

  /** Opens a file and saves its sheets with text in quotes, which shows how each cell was typed. */
  function open(path: string, ...importFlags: string[]) {
    const filter =
      "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,true,true,false,false,false,-1";
    convert([path], filter, results.root, importFlags);
    return (name: string) =>
      parse(readFileSync(join(results.root, `${name}.csv`)), {
        cast: (field, { quoting }) => (quoting ? field : field === "" ? null : Number(field)),
      });
  }

  function typedRuns(text: (field: string) => string) {
    const cell = ([column, field]) =>
      field === "" ? null : TEXT_COLUMNS.has(column) ? text(field) : Number(field);
    return readTable(results.dir, "runs").map((row) => Object.entries(row).map(cell));
  }

  const range = (column: string, first: number, last: number) => {
    const letters = columnLetters(COLUMNS.runs.indexOf(column));
    return `runs!${letters}${first}:${letters}${last}`;
  };
  const margin = (cells: string) =>
    `_xlfn.CONFIDENCE.T(0.05,_xlfn.STDEV.S(${cells}),COUNT(${cells}))`;
  const FORMULAS = {
    lifespan_mean: (cells) => `AVERAGE(${cells})`,
    lifespan_sd: (cells) => `_xlfn.STDEV.S(${cells})`,
    lifespan_ci_low: (cells) => `AVERAGE(${cells})-${margin(cells)}`,
    lifespan_ci_high: (cells) => `AVERAGE(${cells})+${margin(cells)}`,
    lifespan_min: (cells) => `MIN(${cells})`,
    lifespan_median: (cells) => `MEDIAN(${cells})`,
    lifespan_p90: (cells) => `_xlfn.PERCENTILE.INC(${cells},0.9)`,
    lifespan_max: (cells) => `MAX(${cells})`,
    final_population_mean: (cells) => `AVERAGE(${cells})`,
    final_population_sd: (cells) => `_xlfn.STDEV.S(${cells})`,
    final_density_mean: (cells) => `AVERAGE(${cells})`,
    final_density_ci_low: (cells) => `AVERAGE(${cells})-${margin(cells)}`,
  };

  test("opens the workbook, and its own formulas over the runs reproduce the summary", async () => {
    const workbook = (await call(["export", results.dir, "--to", "xlsx"])).stdout.trim();
    const soups = readTable(results.dir, "summary").filter((row) => row.pattern === "");
    const runs = readTable(results.dir, "runs");
    const rows = soups.map(({ condition, runs: count }) => {
      const first = runs.findIndex((run) => run.condition === condition) + 2;
      const cells = Object.entries(FORMULAS).map(([column, formula]) => {
        const source = /^(lifespan|final_[a-z]+)/.exec(column)[0];
        return `<c><f>${formula(range(source, first, first + Number(count) - 1))}</f></c>`;
      });
      return `<row>${cells.join("")}</row>`;
    });
    // The formulas go beneath the summary, as a user might type them.
    const parts = unzipSync(readFileSync(workbook));
    const summary = readWorkbook(workbook).get("summary").path;
    parts[summary] = strToU8(
      strFromU8(parts[summary]).replace("</sheetData>", `${rows.join("")}$&`),
    );
    writeFileSync(join(results.root, "book.xlsx"), zipSync(parts));

    const sheet = open(join(results.root, "book.xlsx"));
    const opened = sheet("book-runs").slice(1);
    expect(opened).toEqual(typedRuns((field) => field.replace(/^'/, "")));
    expect(opened.map((row) => row[2])).toEqual(expect.arrayContaining(AWKWARD_NAMES));
    const computed = sheet("book-summary").slice(-soups.length);
    expect(computed).toHaveLength(4);
    soups.forEach((soup, row) => {
      Object.keys(FORMULAS).forEach((column, index) => {
        expect(computed[row][index], column).toBeCloseTo(Number(soup[column]), 6);
      });
    });
  });

  test("draws every chart, and follows a changed cell of the summary or of a wide sheet", async () => {
    const workbook = (await call(["export", results.dir])).stdout.trim();
    const [parts, sheets] = [unzipSync(readFileSync(workbook)), readWorkbook(workbook)];
    const change = (sheet: string, cell: string, value: number) => {
      const { path, xml } = sheets.get(sheet);
      parts[path] = strToU8(xml.replace(new RegExp(`(?<=<c r="${cell}"><v>)[^<]*`), `${value}`));
      return Number(new RegExp(`<c r="${cell}"><v>([^<]*)`).exec(xml)[1]);
    };
    const soups = +readTable(results.dir, "summary").find((row) => row.pattern === "").condition;
    const mean = `${columnLetters(COLUMNS.summary.indexOf("lifespan_mean"))}${soups + 1}`;
    const changes = new Map([
      [change("summary", mean, 4321), 4321],
      [change("population by condition", `${columnLetters(soups)}3`, 8765), 8765],
    ]);
    // Typing into a cell recalculates its formulas. This setting does so for a changed file.
    mkdirSync(join(results.root, "profile/user"), { recursive: true });
    writeFileSync(
      join(results.root, "profile/user/registrymodifications.xcu"),
      `<oor:items xmlns:oor="http://openoffice.org/2001/registry">
      <item oor:path="/org.openoffice.Office.Calc/Formula/Load">
      <prop oor:name="OOXMLRecalcMode"><value>0</value></prop></item></oor:items>`,
    );
    writeFileSync(join(results.root, "changed.xlsx"), zipSync(parts));
    convert([join(results.root, "changed.xlsx")], "xlsx", join(results.root, "saved"));

    const heights = (path: string) =>
      Object.fromEntries(
        readCharts(path).map(({ title, ranges }) => [
          title,
          ranges.filter(({ role }) => /^(yVal|val)$/.test(role)).flatMap(({ values }) => values),
        ]),
      );
    const [before, after] = [workbook, join(results.root, "saved/changed.xlsx")].map(heights);
    expect(Object.keys(after).sort()).toEqual(Object.keys(before).sort());
    const moved = Object.keys(before).flatMap((title) =>
      before[title].flatMap((y, i) =>
        Math.abs(after[title][i] - y) > 1e-6 ? [[title, y, after[title][i]]] : [],
      ),
    );
    expect(moved).toEqual([
      ["Mean lifespan against initial density", ...[...changes][0]],
      ["Mean population over time", ...[...changes][1]],
    ]);
  });

  test.each([
    ["excel", "44,34,76,1,,1033"],
    ["excel-eu", "59,34,76,1,,1031"],
  ])("opens csv-%s with numbers as numbers", async (dialect, options) => {
    await call(["export", results.dir, "--to", `csv-${dialect}`]);
    const name = `runs.${dialect}`;
    const sheet = open(join(results.dir, "export", `${name}.csv`), `--infilter=CSV:${options}`);
    expect(sheet(`${name}-${name}`).slice(1)).toEqual(typedRuns((field) => field));
  });

  test("saves a summary that is still read, and a runs.csv that is refused", async () => {
    const [dir, saved] = [await runConfig(SPREADSHEET_CONFIG), scratch()];
    const summary = await rowsOf(dir, "summary");
    const tables = ["summary.csv", "runs.csv"].map((name) => join(dir, name));
    convert(tables, "csv:Text - txt - csv (StarCalc):44,34,76,1,,1033,true", saved);

    expect(readFileSync(join(saved, "summary.csv"))).not.toEqual(readFileSync(tables[0]));
    copyFileSync(join(saved, "summary.csv"), tables[0]);
    expect(await rowsOf(dir, "summary")).toEqual(summary);
    expect((await call(["report", dir])).status).toBe(0);
    copyFileSync(join(saved, "runs.csv"), tables[1]);
    expect((await call(["report", dir])).stderr).toMatch(/runs.csv is damaged.*spreadsheet/);
  });
});
