import { expect, test } from "vitest";
import { parsePattern } from "../../src/formats/read.js";
import { encodeRleBody } from "../../src/formats/write-rle.js";
import { analyzePattern, createWorld } from "../../src/index.js";
import { GLIDER } from "../support/patterns.js";

const HEADER = "x = 3, y = 3, rule = B3/S23\n";
const read = (text) => parsePattern(text, "p");

test.each([
  HEADER + GLIDER,
  GLIDER,
  "X=3,Y=3,RULE=B3/S23\nBO$2BX$3Y!",
  `  #N pasted\n\n \u00a0x = 3 , y = 3 ,rule=b3/s23,\n  b o$2b\no$\n#C aside\n3o2! and prose`,
  `x = 3, y = 3,\nrule = B3/S23\n${GLIDER}`,
  `x = 3, y = 3, rule = B3/S23 ${GLIDER}`,
  `x = 0, y = 0\r${GLIDER}`,
  `#R -1 -1\n#rabbits\nx = 3, y = 3\n${GLIDER}`,
  "x = 3, y = 3\n.A$2.A$3A$!",
  "x = 3, y = 3, rule = LifeHistory\n.AB$D.C$2AE!",
  "x = 3, y = 3, rule = LifeSuper\n.GH$2.pA$3M!",
  "!Name: Glider\n!\n\n.O\n..O\nOOO\n\n\n",
  "  .*. \n  ..*\n  ***",
  ".O.\n    ..O\n    OOO",
  " x\n  x\nxxx",
  ".#.\n..#\n###",
  "!Name: Glider\n.#\n..#\n###\n",
  "# A glider\n.#.\n..#\n###",
  " #\n  #\n###",
  "#####\n# Glider\n#\n.O.\n..O\nOOO",
  "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n**\n#P 0 1\n**\n",
  "#P\n.*\n..*\n***",
  "#Life 1.06\n0 -1\n 1\t0\n-1 1\n+0, 1\n1 1\n1 1\n",
  "[M2] (golly 3.3)\n#R B3/S23\n.*$..*$***$\n4 0 0 0 1\n",
  "[M2]\n#R LifeHistory\n1 0 1 2 0\n1 0 0 3 4\n1 5 1 0 0\n1 1 0 0 0\n2 1 2 3 4\n",
])("%j is a glider in a frame of 3x3", (text) => {
  const { cells, frame, warnings } = read(text);
  expect([encodeRleBody(cells), frame, warnings]).toEqual([GLIDER, { width: 3, height: 3 }, []]);
});

test.each([
  ["x = 12, y = 1\n1\n2o!", "12o!"],
  ["o\no$o!", "2o$o!"],
  ["OO\n\nOO", "2o2$2o!"],
  ["ooo", "3o!"],
  ["...\n###\n...\n", "$3o!"],
  ["##\n##", "2o$2o!"],
  ["#.#", "obo!"],
  ["x = 0, y = 0\n!", "!"],
  ["x = 0, y = 0, rule = B3/S23\n! nothing at all\n", "!"],
  ["...\n...", "!"],
])("%j has the cells %s", (text, cells) => {
  expect(encodeRleBody(read(text).cells)).toBe(cells);
});

test.each([
  [`#r 23/36\nx = 3, y = 3\n${GLIDER}`, "B36/S23"],
  [`#R 23/36\nX = 3, Y = 3\n${GLIDER}`, "B36/S23"],
  [`x = 3, y = 3, rule = Day & Night\n${GLIDER}`, "B3678/S34678"],
  [`x = 3, y = 3, rule = B36 / S23 : T8, 8\n${GLIDER}`, "B36/S23"],
  [`x = 3, y = 3, rule = B36/S23History\nAB!`, "B36/S23"],
  ["#Life 1.05\n#R 23/36\n#P 0 0\n*", "B36/S23"],
  ["[M2]\n#R B2/S\n*$\n", "B2/S"],
  ["!Rule: B2/S\nO", "B2/S"],
  ["!Rule: none that I know of\nO", undefined],
])("%j has the rule %s", (text, name) => {
  expect(read(text).rule?.name).toBe(name);
});

test("a macrocell of a very high level keeps exact coordinates", () => {
  const levels = Array.from({ length: 96 }, (_, i) => `${i + 4} ${i + 1} 0 0 0`);
  const pattern = read(["[M2]", ".*$", ...levels, "100 0 0 0 97"].join("\n"));
  expect(pattern.position).toMatchObject({ x: 1, y: 1 });
});

test.each([
  [`Code: Select all\n${HEADER}${GLIDER}`, "p:1: text above the RLE header is skipped"],
  [`${HEADER}${GLIDER}\n${HEADER}3o!`, "p:3: a second pattern"],
  ["x = 3, y = 3, fps = 10\no!", 'p:1: "fps" is ignored'],
])("%j is read with a warning", (text, warning) => {
  expect(read(text).warnings).toEqual([expect.stringContaining(warning)]);
});

test.each([
  ["", "p: the file is empty"],
  ["#C nothing\n", "only comments"],
  ["hello world", 'p:1:1: "hello world" is not a pattern in any known format'],
  ["bob", "not a pattern"],
  ["404: Not Found", "not a pattern"],
  ["Boo! A ghost.", "not a pattern"],
  ["1 2\n3 4\n", '"#Life 1.06"'],
  [`<!DOCTYPE html>\n<pre>\n${HEADER}${GLIDER}</pre>`, "it is a web page"],
  ["@RULE Mine\n@TABLE\nn_states:3\n", "rule table"],
  [`local g = golly()\n${HEADER}`, "script"],
  [HEADER, "no cells follow the header"],
  [
    "x = 36, y = 9, rule = B3/S23\n24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo\n",
    'p:2:52: the pattern may be cut off: the closing "!" is missing, and it has 5 of the header\'s 9 rows',
  ],
  [`${HEADER}bo$2bo$3`, "cut off"],
  [`${HEADER}3o$2bo$\nb`, "cut off"],
  [`${HEADER}3o$\n2bo$o`, "its last row seems incomplete"],
  ["3o$2bo$\nbo", "cut off"],
  ["x = 2, y = 1, rule = LifeHistory\nAFF!", "p:2:2: this is a boundary cell"],
  ["[M2]\n*$\n**$\n4 0 0 0 2\n", "p:4:1: the file is cut off: node 1"],
  [`#r 23/36\n${HEADER}${GLIDER}`, "p:1:1: this rule disagrees with the header's"],
  ["x = 3, y = 3, rules = highlife\no!", 'no field "rules". Did you mean "rule"?'],
  ["x = 3, y = 3, r = B36/S23\no!", 'no field "r"'],
  ["# A block\n##\n##", "rows drawn with #"],
  ["# A glider\n#\n.#.\n..#\n###", "rows drawn with #"],
  ["O..\n#..\n", 'p:2:1: unexpected "#"'],
  ["#Life 1.05\n#P 0 0\n*.\n#.\n", 'p:4:1: unexpected "#"'],
  [`#CXRLE Pos=0,0 Gen=7\nx = 3, y = 3, rule = B013/S2:T12,12\n${GLIDER}`, "odd generation"],
  [`${HEADER}bo$2b?o$3o!`, 'p:2:6: unexpected "?"'],
  [`${HEADER}hello world`, 'p:2:1: unexpected "h"'],
  [`${HEADER}bo$\x1b!`, 'unexpected "\\u{1b}"'],
  [`${"x = 1, q = 1\n".repeat(4)}o!`, 'p:4:3: unexpected "="'],
  [`${HEADER}0o!`, "length 0"],
  [`${HEADER}.AB!`, "state 2, but the rule has only 2 states"],
  [`${HEADER}2.B$.C!`, "state 2, but the rule has only 2 states"],
  ["x = 1, y = 1, rule = LifeHistory\nG!", "state 7"],
  ["x = -3, y = 3\no!", 'p:1:5: "-3" is not a number of cells'],
  ["x = 3, y = 3, rule = B9/S23\no!", 'p:1:22: rule "B9/S23": a cell has at most 8'],
  [`#CXRLE Pos=1.5,2\n${HEADER}o!`, "Pos takes two whole numbers"],
  [".O.\n..0\nOOO", 'p:2:3: unexpected "0"'],
  [". O .\n. . O", "p:1:2: a blank here may be a cell"],
  [" O\n..O\nOOO", "a blank here may be a cell"],
  ["\tO\nOO", "a blank here may be a cell"],
  ["#Life 1.06\n1 2\n3\n", 'p:3:1: "3" is not a cell'],
  ["#Life 1.05\n#P 1\n*\n", "#P takes two whole numbers"],
  ["[M2]\n*$\n4 0 0 0 7\n", "p:3:1: node 7 does not exist"],
  ["[M2]\n*$\n5 0 0 0 1\n", "node 1 has level 3, not 4"],
  ["[M2]\n*********$\n", "outside its leaf"],
])("%j is refused: %s", (text, cause) => {
  expect(() => read(text)).toThrow(cause);
});

test.each([`${HEADER}b2o$2o$bo\n`, "b2o$2o$bo"])("%j, typed without a !, is read", (text) => {
  const { cells, warnings } = read(text);
  expect([encodeRleBody(cells), warnings]).toEqual(["b2o$2o$bo!", [expect.stringContaining("!")]]);
});

test.each(["3o$2bo$3o", "3o$2bo$o$"])("%s is whole, by its header, without a !", (body) => {
  expect(read(HEADER + body)).toEqual(read(`${HEADER}${body}!`));
});

test("a typed rule reads LifeHistory's boundary cells as dead", async () => {
  const text = "x = 3, y = 1, rule = LifeHistory\nAFF!";
  expect((await createWorld({ text }, { rule: "life" })).population).toBe(1);
});

test("a typed grid lets a file's unsupported one pass", () => {
  const text = `x = 3, y = 3, rule = B3/S23:T0,8\n${GLIDER}`;
  expect(() => read(text)).toThrow("endless torus");
  expect(parsePattern(text, "p", { ignoreGrid: true }).grid).toBeNull();
});

test.each(["MyLife", "B9/S23", "Conway--"])(
  "a typed rule replaces a file's rule %s",
  async (rule) => {
    const text = `x = 3, y = 3, rule = ${rule}:T8,8\n${GLIDER}`;
    await expect(analyzePattern({ text })).rejects.toThrow(`"${rule}"`);
    for (const source of [{ text }, text]) {
      expect(await analyzePattern(source, { rule: "life" })).toMatchObject({
        rule: "B3/S23",
        grid: "torus:8x8",
        period: 32,
      });
    }
  },
);

// The populations are those of bgolly 3.3.
test.each([
  ["x = 0, y = 0, rule = B3/S23:P20,20\nb2o$2o$bo!", 100, 0],
  ["#N blinker\n#CXRLE Pos=-4,-4\nx = 3, y = 1, rule = B3/S23:P8,8\n3o!", 1, 3],
  ["#CXRLE Pos=-4,-4\n#N blinker\nx = 3, y = 1, rule = B3/S23:P8,8\n3o!", 1, 2],
])("%j is placed as in Golly", async (text, generations, population) => {
  expect((await createWorld({ text })).step(generations).population).toBe(population);
});

test("a header's size of 0 does not move a pattern on a grid that the file does not name", async () => {
  const text = `x = 0, y = 0, rule = B3/S23:P20,20\n${GLIDER}`;
  const world = await createWorld({ text }, { grid: "box:9x9" });
  expect([...world.cells().slice(0, 2)]).toEqual([4, 3]);
});
