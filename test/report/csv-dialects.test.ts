import { readFileSync } from "node:fs";
import { basename } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { TEXT_COLUMNS } from "../../src/experiment/columns.js";
import { call } from "../support/cli.js";
import { exportedTable, MIXED, sharedResults } from "./support.js";

const names = ["a;b.rle", "two\nlines", "-1.5"].map((name) => ({ name, rle: "3o!" }));
const results = sharedResults({ ...MIXED, patterns: [...MIXED.patterns, ...names] });

test.each([
  ["csv-excel", ",", "."],
  ["csv-excel-eu", ";", ","],
])("%s holds every table's values, and no formula", async (dialect, delimiter, decimalMark) => {
  const paths = (await call(["export", results.dir, "--to", dialect])).stdout.trim().split("\n");
  expect(paths).toHaveLength(6);
  for (const path of paths) {
    const text = readFileSync(path, "utf8");
    expect(text).toMatch(/^\ufeff[a-z][^\ufeff]*\r\n$/);
    const rows = parse(text, { bom: true, columns: true, delimiter, record_delimiter: "\r\n" });
    const respelled = ([column, field]) => [
      column,
      TEXT_COLUMNS.has(column) ? field : field.replace(".", decimalMark),
    ];
    const original = exportedTable(results.dir, basename(path).split(".")[0]);
    expect(rows).toEqual(
      original.map((row) => Object.fromEntries(Object.entries(row).map(respelled))),
    );
    const texts = rows.flatMap((row) => [...TEXT_COLUMNS].map((column) => row[column] ?? ""));
    expect(texts.filter((field) => /^[=+\-@]/.test(field))).toEqual([]);
  }
});

test("an unknown format is refused with the choices", async () => {
  const { status, stderr } = await call(["export", results.dir, "--to", "ods"]);
  expect(status).toBe(1);
  expect(stderr).toContain("xlsx, csv-excel, csv-excel-eu or npy");
});
