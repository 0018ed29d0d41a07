// Finding and reading .rule and MCell files. golly-tables.test.ts checks what their rules do.
import { readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { afterEach, describe, expect, test, vi } from "vitest";
import { parsePattern } from "../../src/formats/read.js";
import { readRule } from "../../src/formats/sources/rules.js";
import { ROOT, scratch } from "../support/cli.js";
import { shapeOf } from "../support/patterns.js";
import { tableOf } from "../support/rule-tables.js";

const WIREWORLD = readFileSync(join(ROOT, "rules/WireWorld.rule"), "utf8");
const SETTINGS = "@RULE Test\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:none\n";
const TREE = "@RULE Test\n@TREE\nnum_states=2\nnum_neighbors=4\nnum_nodes=5\n";
const withStates = (states: number) => `${SETTINGS.replace(":3", `:${states}`)}100000\n`;

afterEach(() => vi.unstubAllEnvs());

test.each([
  ["with a byte order mark and CRLF", `\ufeff${WIREWORLD.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\ufeff${WIREWORLD}`, "utf16le")],
  ["indented, as on a forum", WIREWORLD.replace(/^/gm, "    ")],
  ["in lower case", WIREWORLD.toLowerCase()],
])("a table %s is the same rule", (_, content) => {
  const { rule, warnings } = readRule("Mine.rule", scratch({ "Mine.rule": content }));
  const { digest, colours } = tableOf(WIREWORLD);
  expect([rule, warnings]).toMatchObject([{ name: "Mine", digest, colours }, []]);
});

test.each([
  ["@RULE Test\n@COLORS\n1 0 0 0", "Test.rule: it has no line @TABLE or @TREE"],
  [SETTINGS, ":2:1: the table has no transitions"],
  ["@TABLE\nn_states:3\n012345", ":3:1: neighborhood is missing"],
  ["@TABLE\nn_states:300", ':2:1: a rule has 2 to 256 states, not "300"'],
  ["@TABLE\nneighborhood:More", ':2:1: "More" is not a neighborhood. Did you mean "Moore"?'],
  [SETTINGS.replace("none", "rotate8"), ':5:1: "rotate8" is not a symmetry of this neighborhood'],
  [`${SETTINGS}0,1,0,0,1`, ":6:1: this line has 5 states"],
  [`${SETTINGS}0,1,0,0,1,3`, ":6:1: there is no state 3"],
  [`${SETTINGS}0,a,0,0,1,1`, ':6:1: "a" is neither a state nor a variable'],
  [`${SETTINGS}0,{1,2},0,0,1,1`, ":6:1: a transition cannot hold a set"],
  [`${SETTINGS}var a={1,2}\n0,1,0,0,1,a`, ':7:1: the next state is the variable "a"'],
  [`${TREE}1 0 1\n2 0 0`, ":7:1: the tree ends after 2 nodes, but num_nodes is 5"],
  [`${TREE}1 0 1\n2 0 1`, ":7:1: 1 is not the number of an earlier node of depth 1"],
  [`${TREE}1 0 2`, ":6:1: there is no state 2"],
  [TREE.replace("=5", "=3000000"), ":5:1: the rule's tree is past the limit of 4,000,000"],
  [
    `${SETTINGS.replace(":3", ":100")}var a={${[...Array(100).keys()]}}\nvar b={a}\nvar c={a}\na,a,b,b,c,c`,
    ":9:1: the table is past the limit of 500,000 transitions",
  ],
])("bad rule file %# is refused with its line and cause", (text, message) => {
  expect(() => tableOf(text)).toThrow(message);
});

test("@COLORS gives single states, and gradients over the live ones", () => {
  const { colours } = tableOf(`${withStates(4)}@COLORS\n0 0 0 200 100 0\n0 9 9 9 grey\n7 1 1 1`);
  expect(colours.join(" ")).toBe("9,9,9 0,0,0 100,50,0 200,100,0");
});

describe("a rule that a pattern names", () => {
  const PATTERN = "x = 1, y = 1, rule = Test\nA!\n";
  const statesIn = (files: Record<string, string>) => {
    const folder = scratch({ "in/a.rle": PATTERN, ...files });
    vi.stubEnv("LIFELAB_RULES", ["one", "two"].map((name) => join(folder, name)).join(delimiter));
    const path = join(folder, "in/a.rle");
    return parsePattern(readFileSync(path, "utf8"), "a.rle", { folder: join(folder, "in") }).rule
      .states;
  };

  test("is looked for below its cells, beside it, and then in LIFELAB_RULES", () => {
    const places = [
      ["in/a.rle", PATTERN + withStates(3)],
      ["in/Test.rule", withStates(4)],
      ["one/Test.rule", withStates(5)],
      ["two/Test.rule", withStates(6)],
    ];
    const found = places.map((_, i) => statesIn(Object.fromEntries(places.slice(i))));
    expect(found).toEqual([3, 4, 5, 6]);
  });

  test("gets the places that were searched, if it is missing", () => {
    expect(() => statesIn({ "in/Test.rule": "@RULE Test\n@COLORS\n1 0 0 0" })).toThrow(
      /^a.rle:1:22: .* no Test.rule with a table or tree in \S+in or \S+one or \S+two\.$/,
    );
  });

  test("has the pattern's line numbers, if it stands below the cells", () => {
    expect(() => statesIn({ "in/a.rle": `${PATTERN}${SETTINGS}0,1` })).toThrow("a.rle:8:1: this");
  });
});

test("LIFELAB_RULES does not change a built-in name in a config", () => {
  vi.stubEnv("LIFELAB_RULES", scratch({ "WireWorld.rule": withStates(9) }));
  expect(readRule("WireWorld", scratch()).rule.states).toBe(4);
});

test.each([
  ["#GAME Life\n#RULE 23/36", "B36/S23", "2A$.A"],
  ["#GAME Generations\n#RULE 345/2/4", "345/2/4", "AB$.C"],
  ["#GAME Special rules\n#GOLLY WireWorld\n#RULE 1,2", "WireWorld", "AB$.C"],
])("an MCell file with %j is read", (fields, name, cells) => {
  const pattern = parsePattern(`#MCell 4.20\n${fields}\n#L ${cells}`, "a.mcl");
  expect(pattern.rule.name).toBe(name);
  expect(shapeOf(pattern.cells)).toBe(
    shapeOf(parsePattern(`x=2,y=2,rule=${name}\n${cells}!`, "").cells),
  );
});

test.each([
  ["#GAME Margolus\n#RULE MS,D0\n#L A", 'a.mcl:2:1: MCell\'s game "Margolus" is not supported'],
  ["#RULE 23/3", "a.mcl:1:1: no line of cells"],
  ["#BOARD big\n#L A", "a.mcl:2:1: #BOARD takes a size"],
  ["#L 2A?", 'a.mcl:2:6: unexpected "?"'],
])("an MCell file with %j is refused", (fields, message) => {
  expect(() => parsePattern(`#MCell 4.20\n${fields}`, "a.mcl")).toThrow(message);
});
