// The folder in fixtures/format-1 is never rewritten: every later release has to open it as it is.
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { typedPath } from "../../src/core/support/paths.js";
import { call, ROOT, scratch } from "../support/cli.js";
import { readTable, readWorkbook, textOf } from "./support.js";

function copyOfFixture() {
  const dir = join(scratch(), "it's old");
  cpSync(join(ROOT, "test/fixtures/format-1"), dir, { recursive: true });
  return dir;
}

test("report opens format version 1", async () => {
  const dir = copyOfFixture();
  expect((await call(["report", dir])).status).toBe(0);
  const page = textOf(readFileSync(join(dir, "report.html"), "utf8"));
  expect(page).toContain("24 runs in 9 conditions");
  expect(page).toContain("the longest lifespan is 1103 generations");
  expect(page).toContain('=Größe, "x"');
  expect(page).toContain("1 of 24 runs (4.2%)");
  expect(page).toContain(`lifelab show ${typedPath("it's old")} --run 1 --play`);
});

test("export opens format version 1", async () => {
  const dir = copyOfFixture();
  const { rows } = readWorkbook((await call(["export", dir, "--to", "xlsx"])).stdout.trim()).get(
    "runs",
  );
  expect(rows).toHaveLength(25);
  expect(rows[1]).toEqual(expect.arrayContaining(["r-pentomino", 1103, 116]));
  expect(rows[4][2]).toBe('=Größe, "x"');
  await call(["export", dir, "--to", "csv-excel"]);
  const original = readFileSync(join(dir, "runs.csv"), "utf8");
  const copy = readFileSync(join(dir, "export/runs.excel.csv"), "utf8");
  expect(copy).toBe(`\ufeff${original.replaceAll("\n", "\r\n")}`);
});

test("show replays every run of format version 1", async () => {
  const dir = copyOfFixture();
  const runs = readTable(dir, "runs");
  expect(runs).toHaveLength(24);
  for (const { run, initial_population, final_population } of runs) {
    const populations = [];
    for (const generation of ["0", "final"]) {
      const { stdout } = await call(["show", dir, "--run", run, "--generation", generation]);
      populations.push(String(stdout.split("O").length - 1));
    }
    expect(populations).toEqual([initial_population, final_population]);
  }
});
