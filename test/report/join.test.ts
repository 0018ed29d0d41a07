import { cpSync, existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { call, ROOT, scratch } from "../support/cli.js";
import { interruptAt, runInto } from "../support/results.js";
import { readCharts, readTable, readWorkbook, textOf } from "./support.js";

const SOUPS = {
  grid: "torus:16x16",
  soup: { density: [0.3, 0.4] },
  runs: 150,
  series: { runs: 1 },
};

/** Runs each config into the folder of its key, and returns the folder that holds those. */
async function folders(configs: Record<string, object>) {
  const root = scratch();
  for (const [name, config] of Object.entries(configs)) await runInto(join(root, name), config);
  return root;
}

async function report(root: string, ...dirs: string[]) {
  const { status, stderr } = await call(["report", ...dirs, "--out", "both"], root);
  expect(status, stderr).toBe(0);
  const page = readFileSync(join(root, "both/report.html"), "utf8");
  return {
    page: textOf(page),
    answer: textOf(/<section id="answer">.*?<\/section>/s.exec(page)[0]),
  };
}

const exported = (root: string, table: string) =>
  parse(readFileSync(join(root, `both/export/${table}.excel.csv`)), { bom: true, columns: true });

test("two folders are compared in the page's answer and in the workbook's charts", async () => {
  const root = await folders({ wrapped: SOUPS, walled: { ...SOUPS, grid: "box:16x16" } });
  const { answer, page } = await report(root, "walled", "wrapped");
  expect(answer).toMatch(/^Compared with walled, the experiment wrapped takes about .* as long/);
  const run = /lifelab show (\w+) --run (\d+)/.exec(page);
  const all = ["walled", "wrapped"].flatMap((name) =>
    readTable(join(root, name), "runs").map((row) => ({ name, ...row })),
  );
  const longest = all.reduce((a, b) => (+b.lifespan > +a.lifespan ? b : a));
  expect(run.slice(1)).toEqual([longest.name, longest.run]);

  await call(["export", "walled", "wrapped", "--out", "both"], root);
  const path = join(root, "both/export/results.xlsx");
  const [{ ranges }] = readCharts(path);
  const valuesOf = (role: string) => ranges.filter((r) => r.role === role).map((r) => r.values);
  expect(valuesOf("tx").slice(0, 2)).toEqual([["walled"], ["wrapped"]]);
  expect(valuesOf("yVal")[1]).toEqual(
    readTable(join(root, "wrapped"), "summary").map((row) => +row.lifespan_mean),
  );
  expect(readWorkbook(path).get("series by run").rows[0]).toHaveLength(5);
  expect(existsSync(join(root, "walled/export"))).toBe(false);
});

test("folders whose tables differ keep all their columns and rows", async () => {
  const few = { ...SOUPS, runs: 3, max_generations: 200 };
  const root = await folders({
    "a/out": { ...few, census: true },
    "b/out": { ...few, noise: 0.01, observe: { at: [5, 10, 20], measures: ["births"] } },
    "=c": { ...few, series: false, observe: { at: { from: 0, to: 10 } } },
  });
  const dirs = ["a/out", "b/out", "=c"];
  await call(["export", ...dirs, "--to", "csv-excel", "--out", "both"], root);
  for (const table of ["summary", "runs", "series", "census", "observations"]) {
    const expected = dirs.flatMap((dir, index) =>
      existsSync(join(root, dir, `${table}.csv`))
        ? readTable(join(root, dir), table).map((row) => ({
            ...row,
            experiment: dir.replace("=", "'="),
            condition: `${2 * index + +row.condition}`,
            noise: index === 1 ? "0.01" : "0",
          }))
        : [],
    );
    expect(exported(root, table)).toMatchObject(expected);
  }
  expect(exported(root, "runs").map((row) => row.observed_births !== "")).toEqual(
    [false, true, false].flatMap((has) => new Array(6).fill(has)),
  );

  // The folders observed different generations, so they are compared at the last shared one.
  const { page } = await report(root, ...dirs);
  expect(page).toContain("Mean density at generation 10 against initial density");
  expect(page).toContain("soups under B3/S23 in a/out");
  expect((await call(["export", ...dirs, "--out", "both"], root)).status).toBe(0);

  // The tables of the earlier export must not pass for those of a later one.
  await call(["export", "=c", "--to", "csv-excel", "--out", "both"], root);
  expect(readdirSync(join(root, "both/export")).sort()).toEqual([
    "observations-summary.excel.csv",
    "observations.excel.csv",
    "results.xlsx",
    "runs.excel.csv",
    "summary.excel.csv",
  ]);
});

test("a folder of format 1 and an unfinished one can be compared", async () => {
  const root = scratch();
  const old = join(ROOT, "test/fixtures/format-1");
  cpSync(old, join(root, "old"), { recursive: true });
  expect(await interruptAt(join(root, "new"), { ...SOUPS, runs: 3000 }, 100)).toBe(true);
  const { page } = await report(root, "new", "old");
  expect(page).toContain("unfinished");
  expect(page).toContain(readTable(old, "summary").at(-1).rule);
});

test("a wrong choice of folders is refused, and nothing is written", async () => {
  const root = await folders({ a: { patterns: ["block"] }, b: { patterns: ["blinker"] } });
  const before = readdirSync(root, { recursive: true });
  for (const [args, message] of [
    [["a", "b"], /need one to write into. Add --out/],
    [["a", "b", "--out", "b"], /b is a result folder/],
    [["a", "--out", "b"], /b is a result folder/],
    [["a", "./a/", "--out", "c"], /named twice/],
    [["a", "b", "--out", "a/runs.csv"], /is a file/],
  ]) {
    for (const command of ["report", "export"]) {
      const { status, stderr } = await call([command, ...args], root);
      expect([status, stderr]).toEqual([1, expect.stringMatching(message)]);
    }
  }
  expect(readdirSync(root, { recursive: true })).toEqual(before);
});
