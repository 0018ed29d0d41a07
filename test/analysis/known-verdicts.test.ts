import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parse } from "csv-parse/sync";
import { expect, test } from "vitest";
import { translate } from "../../src/core/cells.js";
import { parseGrid } from "../../src/core/notation/parse-grid.js";
import { placePattern } from "../../src/core/placement.js";
import { makeSoup } from "../../src/core/soup.js";
import { parsePattern } from "../../src/formats/read.js";
import { runFields } from "../../src/store/tables/run-row.js";
import { analyze } from "../support/life.js";

// A folder of reference cases has the same tables as the fixtures, with more rows.
const FOLDER = process.env.LIFELAB_CASES ?? "test/fixtures/verdicts";

function startOf({ soup_id, symmetry = "C1", rle }, grid) {
  if (soup_id) return makeSoup(soup_id, { width: 16, height: 16, density: 0.5, symmetry }, grid);
  const pattern = parsePattern(rle, "case");
  const { left, top } = placePattern(pattern, grid, 0);
  return translate(pattern.cells, left, top);
}

test.each(["methuselahs", "hard", "soups", "rare-soups", "symmetric-soups"])("%s.csv", (table) => {
  const rows = parse(readFileSync(join(FOLDER, `${table}.csv`)), { columns: true });
  expect(rows.length).toBeGreaterThan(15);
  for (const row of rows) {
    const { rule, grid = "plane", max_generations = 100_000 } = row;
    const start = startOf(row, parseGrid(grid));
    const result = analyze(start, { rule, grid, maxGenerations: Number(max_generations) });
    for (const [column, value] of Object.entries(runFields(result, parseGrid(grid)))) {
      const unstated = row[column] === "" && (row.outcome === "growing" || column === "ships");
      if (!(column in row) || unstated) continue;
      expect(String(value ?? ""), `${column} of ${row.name ?? row.soup_id}`).toBe(row[column]);
    }
    if (!row.census) continue;
    const objects = Object.entries(result.census).map((entry) => entry.join(":"));
    expect(objects.sort(), row.soup_id).toEqual(row.census.split(" ").sort());
  }
});
