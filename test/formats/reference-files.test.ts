import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { InputError } from "../../src/core/support/input-error.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { parsePattern } from "../../src/formats/read.js";
import { readText } from "../../src/formats/sources/file.js";
import { CASES, placed, referenceRows, shapeOf } from "../support/patterns.js";

const open = (folder, file) => placed(parsePattern(readText(join(CASES, folder, file)), file));

describe.skipIf(!CASES)("the reference cases", () => {
  test("files as people save them are read or refused", () => {
    for (const { file, result, rule, cells } of referenceRows("files.csv")) {
      if (result === "refuse") {
        expect(() => open("files", file), file).toThrow(InputError);
        continue;
      }
      const pattern = open("files", file);
      expect([pattern.rule.name, shapeOf(pattern.cells)], file).toEqual([rule, cells]);
    }
  });

  test("LifeWiki's files have the right population at generations 0 and 100", () => {
    for (const { file, result, population_at_0, population_at_100 } of referenceRows(
      "lifewiki.csv",
    )) {
      // The table has no populations for other engines. Only the endless cylinder is not one of ours.
      if (result === "refuse") {
        const reading = expect(() => open("lifewiki", file), file);
        if (file === "cylinder.rle") reading.toThrow("not supported");
        else reading.not.toThrow();
        continue;
      }
      const { rule, grid, cells } = open("lifewiki", file);
      const engine = createEngine({ rule, grid });
      engine.load(cells);
      engine.advance(100);
      const populations = [cells.xy.length / 2, engine.population].map(String);
      expect(populations, file).toEqual([population_at_0, population_at_100]);
    }
  });
});
