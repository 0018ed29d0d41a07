// Every file of Debian's golly package. It takes a minute or two, so it runs with the reference cases.
import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { populationOf } from "../../src/core/cells.js";
import { hasB0 } from "../../src/core/rule.js";
import { parsePattern } from "../../src/formats/read.js";
import { readText } from "../../src/formats/sources/file.js";
import { analyzePattern } from "../../src/index.js";
import { HAS_BGOLLY, populationInGolly, populationsOf, runInGolly } from "../support/golly.js";
import { CASES, placed } from "../support/patterns.js";

const [PATTERNS, RULES] = ["/usr/share/golly/Patterns", "/usr/share/golly/Rules"];
const FILES = (existsSync(PATTERNS) ? readdirSync(PATTERNS, { recursive: true }) : []).filter(
  (file) => statSync(join(PATTERNS, file)).isFile(),
);

// Golly has von Neumann's rules as code, and not as .rule files.
const NAMED_CAUSE = /zip archive|script|endless torus|no (JvN29|Nobili32|Hutton32)\.rule/;
const ALGORITHMS = {
  "two-state": "QuickLife",
  generations: "Generations",
  "larger-than-life": "Larger than Life",
  table: "RuleLoader",
};

describe.skipIf(!CASES || !HAS_BGOLLY || FILES.length === 0)("Golly's collection", () => {
  test.each(FILES)("%s has bgolly's populations, or is refused by name", (file) => {
    const path = join(PATTERNS, file);
    let [text, start] = [];
    try {
      text = readText(path, "file");
      start = placed(parsePattern(text, "file", { folder: RULES }));
    } catch (error) {
      expect(error.message).toMatch(NAMED_CAUSE);
      return;
    }
    const { rule, grid, cells } = start;
    const isLargerThanLife = /rule = R\d|^#GAME Larger than Life/m.test(text);
    const algorithm = ALGORITHMS[isLargerThanLife ? "larger-than-life" : rule.kind];
    const isB0OnPlane = hasB0(rule) && grid.kind === "plane";
    if (isLargerThanLife || rule.kind === "table" || isB0OnPlane || file.endsWith(".mcl")) {
      const { populations } = runInGolly(path, 100, algorithm, RULES);
      expect(populationsOf(start, 100)).toEqual(populations);
    } else if (rule.states > 2) {
      expect(populationOf(cells)).toBe(populationInGolly(text, algorithm));
    } else if (!text.includes("rule = LifeHistory")) {
      // bgolly counts LifeHistory's dead states too, and its HashLife refuses some rules.
      const inLife = text.replace(/(?<=rule = )[^:\n]*/, "B3/S23");
      expect(populationOf(cells)).toBe(populationInGolly(inLife));
    }
  });

  test.each([
    ["Generations/Steeplechase.mcl", "345/2/4", 20],
    ["Turmites/TriangularAnt_period92.rle", join(RULES, "TriTurmite_120010.rule"), 92],
    ["Other-Rules/golly-ants.rle", join(RULES, "Langtons-Ant.rule"), 34_332],
  ])("%s has its stated period", async (file, rule, period) => {
    expect(await analyzePattern(join(PATTERNS, file), { rule })).toMatchObject({ period });
  });
});
