import fc from "fast-check";
import { expect, test } from "vitest";
import { InputError } from "../../src/core/support/input-error.js";
import { checkRoot, validate } from "../../src/experiment/config/validate.js";
import { treeOfFile } from "../../src/experiment/config/yaml-tree.js";
import { planOf, refusal } from "./support.js";

test("an unknown key is named with its place and the nearest known one", async () => {
  expect(await refusal("runs: 5\nsoup:\n  size: 8x8\n  denisty: 0.3")).toBe(
    'c.yaml:4:3: unknown key "denisty" in soup. Did you mean "density"?',
  );
});

test.each([
  // Keys
  ["soup:\nmax-generations: 5", "2:1", 'Did you mean "max_generations"?'],
  ["soup:\ndensity: 0.5", "2:1", "belongs under soup"],
  ["soup:\n  runs: 5", "2:3", "belongs at the top level"],
  ["soup:\nworkers: 2", "2:1", "--workers"],
  ["soup:\n__proto__: 2", "2:1", 'unknown key "__proto__"'],
  ["soup:\nruns: 1\nruns: 2", "3:1", 'duplicate key "runs", first given at c.yaml:2:1'],
  ['{"soup": {},\n "runs": 1, "runs": 2}', "2:13", "duplicate key"],
  // Values
  ["soup:\n  density: 20", "2:12", "write 20% or 0.2"],
  ["soup:\n  density: 0,5", "2:12", "Write 0.5"],
  ["soup:\n  density: 0.2, 0.4", "2:12", "[0.2, 0.4]"],
  ["soup:\n  density: 0.1-0.9", "2:12", "{from: 0.1"],
  ["soup:\n  density: [0.2, 120%]", "2:18", "out of range"],
  ["soup:\n  density: []", "2:12", "the list is empty"],
  ["soup:\n  density: {from: 0.1, to: 0.9}", "2:12", "soup.density: step is missing"],
  ["soup:\n  density: {from: 0.9, to: 0.1, step: 0.1}", "2:12", "runs backwards"],
  ["soup:\n  density: {from: 0.1, to: 0.9, step: 0}", "2:12", "step of 0"],
  ["soup:\n  size: 16", "2:9", "16x16"],
  ["soup:\nruns: 10k", "2:7", "Write 10000."],
  ["soup:\nruns: 1,000", "2:7", "Write 1000."],
  ["soup:\nruns: 1.000", "2:7", "ambiguous"],
  ["soup:\nruns: 2.5", "2:7", "whole number"],
  ["soup:\nruns: 0", "2:7", "from 1"],
  ["soup:\nruns: 0x10", "2:7", "not a number"],
  ["soup:\nruns: [1, 2]", "2:7", "expected one value, not a list"],
  ["soup:\nruns:", "2:6", "the value is missing"],
  ['{"soup": {}, "seed": null}', "1:22", "the value is missing"],
  ["soup:\ncensus: maybe", "2:9", "neither true nor false"],
  ["soup:\nseries: all", "2:9", "{runs: 10, every: 1}"],
  ["soup:\nrule: [life, hihglife]", "2:14", '"highlife"'],
  ["soup:\nname: ../up", "2:7", "cannot be the name of a folder"],
  ["soup:\nname: ..", "2:7", "cannot be the name of a folder"],
  ["soup:\nname: a\\..\\..\\b", "2:7", "cannot be the name of a folder"],
  // What YAML reads otherwise than it was meant
  ["soup:\nrule: [B3/S23:T30,20]", "2:8", 'Write "B3/S23:T30,20" in quotes'],
  ["soup:\nrule: [B3/S23:K30*+1,20]", "2:8", 'Write "B3/S23:K30*+1,20" in quotes'],
  ["soup:\nrule: [B3/S23:T30,20-2]", "2:8", 'Write "B3/S23:T30,20-2" in quotes'],
  ["soup:\n  density: [0,25]", "2:13", "Write 0.25"],
  ["soup: {density: 0,5}", "1:17", "Write 0.5"],
  ["soup: {density: [0,25]}", "1:18", "Write 0.25"],
  ["{soup: {}, runs: 1,000}", "1:18", "Write 1000"],
  ["patterns:\n  - *.rle", "2:5", 'Write "*.rle" in quotes'],
  ["soup:\ngrid: [torus: 64x64]", "2:15", "Write torus:64x64"],
  ["soup:\ngrid: torus: 64x64", "2:7", "torus:64x64"],
  ["description: Is the torus: 64 wide?", "1:14", "put quotes around text"],
  ["soup: {states: [0,2]}", "1:17", "from 1 to 255"],
  ["soup:\nseed: !a b", "2:10", "YAML tag"],
  ["soup:\n\tdensity: 0.5", "2:1", "tab"],
  ["runs:5\nsoup:", "1:1", "Write runs: 5"],
  ["soup:\n  density:0.5", "2:3", "density: 0.5"],
  ["```yaml\nsoup:\n```", "1:1", "Markdown"],
  ["runs = 5", "1:1", "Write runs: 5"],
  ['{\n  // note\n  "soup": {}\n}', "2:3", "JSON has none"],
  ['patterns: ["lib\\gun.rle"]', "1:16", "backslash"],
  ['patterns: ["lib\\new.rle"]', "1:12", "backslash"],
  ['{"patterns": ["tests\\ants\\b*.rle"]}', "1:15", "backslash"],
  ['soup:\nrule: "rules\\tolerant.rules"', "2:7", "backslash"],
  ["soup:\nrule: {birth: 3, survival: [2, 3]}", "2:7", "a rule is one value"],
  ["soup:\nrule:\n  - B3/S23: T8,8", "3:5", "a rule is one value"],
  ["soup:\nrule: {min: life}", "2:7", "rule.max: this key is missing"],
  ["patterns:\n- name: p\n  cells:\n    .#.\n    ###", "3:3", "# as a comment"],
  ["patterns:\n- name: p\n  cells:\n  - .#.\n  - ###", "3:3", "# as a comment"],
  ["patterns:\n- name: p\n  cells: |\n     #\n    ###", "3:3", "# as a comment"],
  ["soup:\n---\nsoup:", "2:1", "second YAML document"],
  ["patterns:\n- name: p\n  cells: OO\n    OO", "2:3", "cells: |"],
  // The whole
  ["# nothing\n", "1:1", "the config is empty"],
  ["x = 3, y = 1\n3o!", "1:1", "a pattern, not a config"],
  ["runs: 5", "1:1", "nothing to run"],
  ["patterns: [{name: p}]", "1:12", "either rle or cells"],
  ["patterns: [glider, lost.rle]", "1:20", "lost.rle: there is no such file"],
  ["patterns: [acorn]\ngrid: box:5x5", "1:12", "does not fit on box:5x5"],
  ["soup: {size: 9x9}\ngrid: box:5x5", "1:14", "does not fit on box:5x5"],
  ["soup: {size: 4x5, symmetry: C4_1}", "1:14", "needs a square"],
  ["soup:\ngrid: torus", "1:6", "neither the soup nor the torus has a size"],
  ["soup:\nrule: B03/S23/C3", "2:7", "B0"],
  ["soup:\nrule: life:T8,8\ngrid: box:8x8", "2:7", "disagrees"],
])("%j is refused at %s", async (config, place, cause) => {
  const message = await refusal(config);
  expect(message).toContain(`c.yaml:${place}: `);
  expect(message).toContain(cause);
});

test("a description may have escaped line ends", async () => {
  const plan = await planOf('{"description": "Why?\\nAnd how?", "soup": {}}');
  expect(plan.description).toBe("Why?\nAnd how?");
});

test("several errors are listed at once, in the order of their lines", async () => {
  const message = await refusal("sead: 1\nsoup:\n  density: 50\nruns: many\ngrid: donut");
  expect(message.split("\n").map((line) => line.split(":")[1])).toEqual(["1", "3", "4", "5"]);
});

test("every file of a glob that does not fit is listed", async () => {
  const files = Object.fromEntries(Array.from({ length: 30 }, (_, i) => [`p${i}.rle`, "9o!"]));
  const message = await refusal('patterns: "*.rle"\ngrid: box:5x5', { files });
  expect(message.split("\n")).toHaveLength(30);
});

test("a flood of errors is cut short", async () => {
  const lines = (await refusal(`soup:\ngrid: [${"x, ".repeat(500)}]`)).split("\n");
  expect(lines).toHaveLength(21);
  expect(lines.at(-1)).toBe("There are more errors than these.");
});

test("a damaged config is valid, or refused with a place", () => {
  const config = `rule: [life, "B2/S"]\nsoup: &s\n  density: {from: 0.1, to: 20%, step: 0.1}
patterns:\n  - {name: p, cells: [.O, O.]}\nseries: false\nexpect:\n  - where: {run: 1}\n    dx: {min: 1}`;
  const piece = fc.constantFrom(..."[]{}:,-*&!|>\"'#%?\n\t 0e", "", "*s", "<<: ", "null", "---\n");
  const edit = fc.tuple(fc.nat(config.length), fc.nat(6), piece);
  fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      const text = edits.reduce(
        (t, [at, cut, put]) => t.slice(0, at) + put + t.slice(at + cut),
        config,
      );
      try {
        const tree = treeOfFile(text, "c.yaml");
        checkRoot(tree);
        validate(tree);
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        expect(error.message).toMatch(/^c\.yaml:\d+:\d+: /);
      }
    }),
    { numRuns: 600 },
  );
});
