import { expect, test } from "vitest";
import { analyzerFor } from "../../src/analysis/analyzer-for.js";
import { PLANE } from "../../src/core/grid.js";
import { LIFE } from "../../src/core/rule.js";
import { DEFAULT_LIMITS } from "../../src/core/verdict.js";
import { builtInNames, readBuiltIn } from "../../src/formats/sources/built-ins.js";
import { lifelab } from "../support/cli.js";

/** What a pattern of each kind must do, given the numbers that its description states. */
const CLAIMS = {
  "still life": () => ({ outcome: "still", lifespan: 0 }),
  oscillator: ([period]) => ({ outcome: "oscillating", lifespan: 0, period }),
  spaceship: () => ({ outcome: "moving", lifespan: 0, ships: 1 }),
  gun: ([period]) => ({ outcome: "growing", period }),
  puffer: () => ({ outcome: "growing" }),
  methuselah: (numbers) => ({ lifespan: expect.toBeOneOf(numbers) }),
};

test.each(builtInNames())("%s does what its description says", (name) => {
  const { pattern, kind, description } = readBuiltIn(name);
  const numbers = (description.match(/\d+/g) ?? []).map(Number);
  const { verdict } = analyzerFor({ rule: LIFE, grid: PLANE }).run(pattern.cells, DEFAULT_LIMITS, {
    census: false,
  });
  expect(verdict).toMatchObject(CLAIMS[kind](numbers));
  expect(pattern.warnings).toEqual([]);
});

test("the patterns command lists each, the simplest first", () => {
  const { status, stdout } = lifelab(["patterns"]);
  const [, ...rows] = stdout.trimEnd().split("\n");
  expect(status).toBe(0);
  expect(rows[0]).toMatch(/^block +still life +4 +A 2x2 square/);
  expect(rows.map((row) => row.split(" ")[0]).sort()).toEqual(builtInNames());
});

test.each(["52513m", "beehive", "block", "pi-heptomino", "thunderbird"])(
  "%s credits nobody, since the Life Lexicon does not",
  (name) => expect(readBuiltIn(name).description).not.toMatch(/found|known to|Conway/),
);
