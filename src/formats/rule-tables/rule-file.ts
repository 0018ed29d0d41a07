// Reads Golly's .rule files, which consist of sections that each begin with a line such as @TABLE.
import { createHash } from "node:crypto";
import type { DecisionTree } from "../../core/decision-tree.js";
import type { Colour, TableRule } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import { remembering } from "../../core/support/remembering.js";
import { type Line, SourceText } from "../source-text.js";
import { readTable } from "./table.js";
import { readTree } from "./tree.js";

interface Section {
  readonly heading: Line;
  /** Without comments and blank lines. */
  readonly lines: Line[];
}

/** The line that begins a rule file. Its group is the rule's name. */
export const RULE_HEADING = /^[ \t]{0,99}@RULE[ \t]+(\S+)/im;

/** Such a name stays inside a folder, fits in an RLE header, and is text to a spreadsheet. */
export function isTableName(name: string): boolean {
  return /^[\p{L}\p{N}_][\p{L}\p{M}\p{N}_.+()-]{0,199}$/u.test(name);
}

/** Whether a text has a table or a tree. Some rule files only give colours or icons. */
export function hasTransitions(text: string): boolean {
  return /^[^\S\n]{0,99}@(TABLE|TREE)[^\S\n]*(#|$)/im.test(text);
}

/** A batch of patterns, and the tasks of a worker, name the same few tables again and again. */
const parsed = remembering(16, (key) => {
  const [file, text, name] = JSON.parse(key) as [string, string, string];
  const input = new SourceText(file, text);
  return { rule: ruleOfFile(input, name), warnings: input.warnings };
});

/** `file` is the name that messages give to the text, and `name` is the rule's. */
export function parseRuleTable(
  file: string,
  text: string,
  name: string,
): { readonly rule: TableRule; readonly warnings: readonly string[] } {
  return parsed(JSON.stringify([file, text, name]));
}

/** As in Golly, the first table or tree is used. */
function ruleOfFile(input: SourceText, name: string): TableRule {
  const sections = sectionsOf(input);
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
  return {
    kind: "table",
    name,
    states,
    reach: 1,
    fades: false,
    tree,
    digest,
    colours,
    source: { text },
  };
}

function sectionsOf(input: SourceText): Section[] {
  const sections: Section[] = [];
  for (const whole of input.lines()) {
    const line = { ...whole, text: whole.text.split("#", 1)[0]!.trimEnd() };
    if (line.text[0] === "@")
      sections.push({ heading: { ...line, text: line.text.toUpperCase() }, lines: [] });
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
