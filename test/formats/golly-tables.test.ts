// Rule tables and MCell files against bgolly: every population, and the cells at the end.
import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { sortCells } from "../../src/core/cells.js";
import { createEngine } from "../../src/engines/create-engine.js";
import { parsePattern } from "../../src/formats/read.js";
import { readText } from "../../src/formats/sources/file.js";
import { encodeRleBody } from "../../src/formats/write-rle.js";
import { ROOT, scratch } from "../support/cli.js";
import { HAS_BGOLLY, runInGolly } from "../support/golly.js";
import { randomStates } from "../support/naive-generations.js";
import { placed } from "../support/patterns.js";
import {
  randomTable,
  randomTree,
  TABLE_KINDS,
  TREE_STATES,
  tableOf,
} from "../support/rule-tables.js";

const RUNS = Number(process.env.LIFELAB_GOLLY_RUNS ?? 1);

function expectAgreement(path: string, rules: string, generations: number) {
  const read = (text: string) => placed(parsePattern(text, path, { folder: rules }));
  const text = readText(path);
  const start = read(text);
  const algorithm = path.endsWith(".mcl") ? "Generations" : "RuleLoader";
  const engine = createEngine(start);
  engine.load(start.cells);
  const populations = [engine.population];
  while (engine.generation < generations) {
    engine.advance(1);
    populations.push(engine.population);
  }
  const golly = runInGolly(path, generations, algorithm, rules);
  expect(populations, path).toEqual(golly.populations);
  const [ours, theirs] = [engine.cells(), read(golly.last()).cells].map(sortCells);
  expect(Buffer.compare(Buffer.from(ours.xy.buffer), Buffer.from(theirs.xy.buffer)), path).toBe(0);
  expect(encodeRleBody(ours) === encodeRleBody(theirs), path).toBe(true);
}

function expectAgreementOnSoups(rule: string, seed: number) {
  const cells = encodeRleBody(randomStates(seed, { width: 20, height: 14 }, tableOf(rule).states));
  for (const suffix of ["", ":T37,14", ":P20,35"]) {
    const pattern = `x = 20, y = 14, rule = Test${suffix}\n${cells}\n`;
    const folder = scratch({ "Test.rule": rule, "soup.rle": pattern });
    expectAgreement(join(folder, "soup.rle"), folder, 20);
  }
}

test.skipIf(!HAS_BGOLLY).each(TABLE_KINDS)("a random table with %s and %s", (...kind) => {
  fc.assert(
    fc.property(fc.integer(), (seed) => {
      expectAgreementOnSoups(randomTable(seed + TABLE_KINDS.flat().indexOf(kind[1]), kind), seed);
    }),
    { numRuns: RUNS, endOnFailure: true },
  );
});

test.skipIf(!HAS_BGOLLY).each(TREE_STATES)("a random tree of %i states", (states) => {
  fc.assert(
    fc.property(fc.integer(), (seed) =>
      expectAgreementOnSoups(randomTree(seed + states, states), seed),
    ),
    { numRuns: RUNS, endOnFailure: true },
  );
});

test.skipIf(!HAS_BGOLLY).each(["WireWorld", "Immigration", "QuadLife"])(
  "Golly reads the built-in %s alike",
  (name) => {
    expectAgreementOnSoups(readText(join(ROOT, "rules", `${name}.rule`)), 1);
  },
);

test.skipIf(!HAS_BGOLLY).each(["", "#BOARD 12x9\n", "#BOARD 13x8\n#WRAP 1\n"])(
  "an MCell file with %j lies where Golly puts it",
  (board) => {
    const text = `#MCell 4.20\n#GAME Generations\n#RULE 345/2/40\n${board}#L $2.AA.aB$.\n#L 3A$.CAA\n`;
    const folder = scratch({ "in.mcl": text });
    expectAgreement(join(folder, "in.mcl"), folder, 12);
  },
);
