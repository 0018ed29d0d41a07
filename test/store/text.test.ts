import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { rowsOf, runConfig } from "../support/results.js";

test("users' text is no formula in a CSV, and is read back as it was typed", async () => {
  const names = ["=1+1", "+x", "@x", "'=quoted", "1-2-3", 'Größe, "x"', "007"];
  const out = await runConfig({
    patterns: names.map((name) => ({ name, rle: "3o$o$bo!" })),
    soup: { size: "2x2" },
    seed: '-1,"0',
    runs: 1500,
    series: false,
  });
  const fields = parse(readFileSync(join(out, "runs.csv")), { columns: true });
  expect(fields.slice(0, 4).map((row) => row.pattern)).toEqual(["'=1+1", "'+x", "'@x", "'=quoted"]);
  expect(fields[0]).toMatchObject({ dx: "-1", dy: "-1" });
  expect(fields.at(-1).soup_id).toBe("'-1,\"0_1499");

  const rows = await rowsOf(out, "runs");
  expect(rows.slice(0, names.length).map((row) => row.pattern)).toEqual(names);
  expect(rows.slice(names.length).map((row) => row.soup_id)).toEqual(
    Array.from({ length: 1500 }, (_, i) => `-1,"0_${i}`),
  );
});
