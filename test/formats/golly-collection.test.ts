import { existsSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { populationOf } from "../../src/core/cells.js";
import { is3x3 } from "../../src/core/rule.js";
import { parsePattern } from "../../src/formats/read.js";
import { readText } from "../../src/formats/sources/file.js";
import { HAS_BGOLLY, populationInGolly } from "../support/golly.js";
import { CASES, placed } from "../support/patterns.js";

/** Where Debian's golly package puts its patterns. */
const FOLDER = "/usr/share/golly/Patterns";

const NAMED_CAUSE = /rule table|MCell|zip archive|script|endless torus|past the limit/;

// It takes long, so it runs with the reference cases.
test.skipIf(!CASES || !HAS_BGOLLY || !existsSync(FOLDER))(
  "every file that Golly ships has bgolly's population or is refused by name",
  () => {
    const files = readdirSync(FOLDER, { recursive: true, withFileTypes: true });
    let read = 0;
    for (const { parentPath, name } of files.filter((entry) => entry.isFile())) {
      const path = join(parentPath, name);
      let text: string;
      let population: number;
      let hasStates: boolean;
      try {
        text = readText(path, "file");
        const pattern = parsePattern(text, "file");
        // Larger than Life and rule tables have tests of their own.
        if (pattern.rule && !is3x3(pattern.rule)) continue;
        hasStates = pattern.rule?.states > 2;
        population = populationOf(placed(pattern).cells);
      } catch (error) {
        expect(error.message, name).toMatch(NAMED_CAUSE);
        continue;
      }
      read++;
      // bgolly counts LifeHistory's dead states too.
      if (/rule = LifeHistory/.test(text)) continue;
      // The rule does not matter at generation 0, and bgolly's HashLife refuses some.
      const inLife = text.replace(/(?<=rule = )[^:\n]*/, "B3/S23");
      const theirs = hasStates ? populationInGolly(text, "Generations") : populationInGolly(inLife);
      expect(population, name).toBe(theirs);
    }
    expect(read).toBeGreaterThan(150);
  },
);
