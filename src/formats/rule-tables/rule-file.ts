// Reads Golly's .rule files, which consist of sections that each begin with a line such as @TABLE.
import { createHash } from "node:crypto";
import type { DecisionTree } from "../../core/decision-tree.js";
import type { Colour, TableRule } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import type { Line, SourceText } from "../source-text.js";
import { readTable } from "./table.js";
import { readTree } from "./tree.js";

interface Section {
  readonly heading: Line;
  /** Without comments and blank lines. */
  readonly lines: Line[];
}

/** Such a name stays inside a folder, fits in an RLE header, and is text to a spreadsheet. */
export function isTableName(name: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+()-]{0,199}$/u.test(name);
}

/** Whether a text has a table or a tree. Some rule files only give colours or icons. */
export function hasTransitions(text: string): boolean {
  return /^@(TABLE|TREE)[^\S\n]*(#|$)/m.test(text);
}

/** Reads the rule that begins at `offset`. As in Golly, the first table or tree is used. */
export function parseRuleTable(input: SourceText, name: string, offset = 0): TableRule {
  const sections = sectionsOf(input, offset);
  const main = sections.find(({ heading }) => hasTransitions(heading.text));
  if (!main) {
    throw new InputError(
      `${input.name}: it has no line @TABLE or @TREE, below which a rule's transitions are given.`,
    );
  }
  const read = main.heading.text === "@TABLE" ? readTable : readTree;
  const { states, tree } = read(input, main.heading, main.lines);
  const colourLines = sections.find(({ heading }) => heading.text === "@COLORS")?.lines ?? [];
  const colourNumbers = colourLines.flatMap(({ text }) => COLOUR_LINE.exec(text)?.[0] ?? []);
  const text = [
    ...[main.heading, ...main.lines].map((line) => line.text),
    ...(colourNumbers.length > 0 ? ["@COLORS", ...colourNumbers] : []),
  ].join("\n");
  const colours = coloursOf(colourNumbers, states);
  const digest = digestOf(tree);
  return { kind: "table", name, states, reach: 1, tree, digest, colours, source: { text } };
}

function sectionsOf(input: SourceText, offset: number): Section[] {
  const sections: Section[] = [];
  for (const whole of input.lines(offset)) {
    const line = { ...whole, text: whole.text.split("#", 1)[0]!.trimEnd() };
    if (line.indent === 0 && line.text[0] === "@") sections.push({ heading: line, lines: [] });
    else if (line.text !== "") sections.at(-1)?.lines.push(line);
  }
  return sections;
}

/** Two colours, or a state and its colour. Golly ignores any further text, and any other line. */
const COLOUR_LINE = /^\d{1,3}(\s+\d{1,3}){3}((\s+\d{1,3}){2})?/;

/** Two colours are the ends of a gradient over the live states. */
function coloursOf(lines: readonly string[], states: number): (Colour | null)[] {
  const colours = Array<Colour | null>(states).fill(null);
  const colourOf = (channel: (i: number) => number): Colour => [
    channel(0) & 255,
    channel(1) & 255,
    channel(2) & 255,
  ];
  for (const line of lines) {
    const numbers = line.split(/\s+/).map(Number);
    if (numbers.length === 6) {
      for (let state = 1; state < states; state++) {
        const share = (state - 1) / Math.max(1, states - 2);
        colours[state] = colourOf((i) =>
          Math.round(numbers[i]! + share * (numbers[3 + i]! - numbers[i]!)),
        );
      }
    } else if (numbers[0]! < states) colours[numbers[0]!] = colourOf((i) => numbers[1 + i]!);
  }
  return colours;
}

function digestOf({ cells, levels }: DecisionTree): string {
  const digest = createHash("sha256").update(
    JSON.stringify([cells, levels.map((it) => it.length)]),
  );
  for (const level of levels) digest.update(level);
  return digest.digest("hex");
}
