import { expect, test } from "vitest";
import { parsePattern } from "../../src/formats/read.js";
import { readPatterns } from "../../src/formats/sources/patterns.js";
import { call, scratch } from "../support/cli.js";
import { GLIDER, shapeOf } from "../support/patterns.js";

const FENCE = "```";
const RLE = `x = 3, y = 3, rule = B36/S23\n${GLIDER}`;
const PATTERNS = [
  [RLE, "B36/S23"],
  [`#N Glider\n#r B36/S23\n${GLIDER}`, "B36/S23"],
  [GLIDER],
  [".o.\n..o\nooo"],
  ["!Name: Glider\n.O\n..O\nOOO"],
  [" x\n  x\nxxx"],
  [".#.\n..#\n###"],
  ["#Life 1.06\n1 0\n2 1\n0 2\n1 2\n2 2"],
  ["[M2]\n#R B36/S23\n.*$..*$***$\n4 0 0 0 1", "B36/S23"],
];
const quoted = (text, mark = "> ") => text.replace(/^/gm, mark);
const MARKUP = {
  "a fence": (text) => `${FENCE}\n${text}\n${FENCE}\n`,
  "a fence on the first and last lines": (text) => FENCE + text + FENCE,
  "a fence with a language": (text) => `${FENCE}rle\r\n${text}\r\n${FENCE}`,
  "a fence that is not closed": (text) => `${FENCE}text\n${text}`,
  tildes: (text) => `~~~~\n${text}\n~~~~`,
  backticks: (text) => `\`${text}\``,
  "quotation marks": (text) => `"${text}"\n`,
  "[code]": (text) => `[code]${text}[/code]`,
  "[code] in [quote]": (text) => `[quote="a"][CODE=rle]\n${text}\n[/CODE][/quote]`,
  "<pre>": (text) => `<pre><code class="rle">${text}</code></pre>`,
  "a quotation": quoted,
  "a tight quotation": (text) => quoted(text, ">"),
  "a fence in a quoted quotation": (text) => quoted(quoted(`${FENCE}\n${text}\n${FENCE}`)),
};

test.each(Object.entries(MARKUP))("every format is read within %s", (_, wrap) => {
  for (const [text, rule] of PATTERNS) {
    const read = parsePattern(wrap(text), "p");
    expect([text, shapeOf(read.cells), read.rule?.name, read.warnings]).toEqual([
      text,
      GLIDER,
      rule,
      [],
    ]);
  }
});

test.each([
  [`Try this:\n${FENCE}\n.o.\n..o\nooo\n${FENCE}`, "p:1: text outside"],
  [`${FENCE}sh\nls\n${FENCE}\n[code]${GLIDER}[/code]`, "p:1: text outside"],
  [`[code]${GLIDER}[/code]\n[code]3o![/code]`, "p:2: text outside"],
  [`${quoted("x = 3, y = 1\n3o!")}\nMine:\n${RLE}`, "p:1: text above"],
  [`${quoted("x = 3, y = 1\n3o!")}\n${FENCE}\n${RLE}\n${FENCE}`, "p:1: text outside"],
  [`"3o!" does not move, but this does:\n${RLE}`, "p:1: text above"],
  [`Someone wrote:\n${quoted(RLE)}`, "p:1: text above"],
])("%j is a glider, with a warning", (text, warning) => {
  const { cells, warnings } = parsePattern(text, "p");
  expect([shapeOf(cells), warnings]).toEqual([GLIDER, [expect.stringContaining(warning)]]);
});

test("a row on the fence's line is not taken for a language", () => {
  expect(shapeOf(parsePattern(`${FENCE}oo\noo${FENCE}`, "p").cells)).toBe("2o$2o!");
});

test("markup in a pattern's comments is no markup", () => {
  const { cells } = parsePattern(`#C [code]3o![/code]\n${RLE}\n${FENCE}o!${FENCE}`, "p");
  expect(shapeOf(cells)).toBe(GLIDER);
});

test("a fault within markup has its line", () => {
  expect(() => parsePattern(quoted(`${FENCE}\n\n.o.\n.?o\n${FENCE}`), "p")).toThrow("p:4:2");
});

test.each([GLIDER, "bo$2bo$3o", ".A$2.A$3A!", RLE, `x = 3, y = 3 ${GLIDER}`, ".*\n..*\n***"])(
  "the argument %j is a glider",
  async (text) => {
    const [{ cells, warnings }] = await readPatterns([text], ".");
    expect([shapeOf(cells), warnings]).toEqual([GLIDER, []]);
  },
);

test("a file wins over the RLE that its name spells", async () => {
  const [{ cells }] = await readPatterns(["3o!"], scratch({ "3o!": GLIDER }));
  expect(shapeOf(cells)).toBe(GLIDER);
});

test("RLE that a shell has expanded is refused on the command line alone", async () => {
  const { status, stderr } = await call(["analyze", "boboo!"]);
  expect([status, stderr]).toEqual([1, expect.stringMatching(/single quotes.*write bob2o!/s)]);
  const [{ cells }] = await readPatterns(["ooo!"], ".");
  expect(shapeOf(cells)).toBe("3o!");
});
