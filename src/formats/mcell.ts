/**
 * The files of Mirek's Cellebration. Every line begins with a keyword, such as `#RULE`, `#BOARD` or
 * `#L` for cells. The cells are runs as in RLE, with a dot for dead, A to X for the states 1 to 24, and
 * a prefix from a to j for each further 24. The rule and the position are read as in Golly.
 */
import { boundsOf, translate } from "../core/cells.js";
import { LIMITS } from "../core/limits.js";
import type { Pattern } from "../core/pattern.js";
import { gollyOrigin } from "../core/placement.js";
import { quote } from "../core/support/messages.js";
import { type AddRun, collectCells, patternAt, tooFar } from "./collect.js";
import type { FileRule, PatternText } from "./pattern-text.js";
import { StateReader } from "./states.js";

/** The games whose `#RULE` is a notation that lifelab and Golly read. */
const GAMES = /^(Life|Generations|Larger than Life)$/i;

// Golly recognizes these among the lists of numbers that MCell calls rules tables.
const LIFE_TABLE = "1,0,0,0,0,0,1,0,0,0,0,0,0,0,0,1,1";
const HISTORY_TABLE = "1,0,1,0,0,0,1,0,0,0,0,0,0,2,2,1,1,2,2,2,2,2,0,2,2,2,1,2,2,2,2,2";
/** A table that goes on after that has marked states, which LifeHistory numbers differently. */
const HISTORY_STATES: Readonly<Record<number, number>> = { 3: 5, 5: 3, 8: 4 };

interface Field {
  readonly value: string;
  readonly offset: number;
}

export function parseMcell(input: PatternText): Pattern {
  if (!fieldOf(input, "L")) {
    throw input.errorAt(0, "no line of cells, #L, follows. The download may have been cut off.");
  }
  const ruleField = fieldOf(input, "GOLLY|RULE");
  const setting = readSetting(input, ruleField);
  const renumbered = ruleField?.value.startsWith(`${HISTORY_TABLE},`) ? HISTORY_STATES : {};
  const reader = new StateReader(input, setting);
  let hasWarned = false;
  const stateOf = (written: number, offset: number): number => {
    const state = renumbered[written] ?? written;
    if (state < reader.states) return reader.read(state, offset);
    if (!hasWarned)
      input.warn(offset, `the rule has no state ${state}. As in Golly, it becomes 1.`);
    hasWarned = true;
    return 1;
  };
  const cells = collectCells(input, (add) => scan(input, stateOf, add));
  const { ownGrid: grid } = setting;
  if (!grid || grid.kind === "plane") return patternAt(input, setting, cells);
  const [{ width, height }, origin] = [boundsOf(cells), gollyOrigin(grid)];
  const left = ((grid.width + 1 - width) >> 1) - origin.left;
  const top = ((grid.height + 1 - height) >> 1) - origin.top;
  return patternAt(input, setting, translate(cells, left, top));
}

/** The first line with one of these keywords. */
function fieldOf({ text }: PatternText, keywords: string): Field | null {
  const match = new RegExp(`^[ \\t]{0,99}#(?:${keywords})\\b(.*)`, "m").exec(text);
  return match && { value: match[1]!.trim(), offset: match.index };
}

function readSetting(input: PatternText, field: Field | null): FileRule {
  const board = fieldOf(input, "BOARD");
  const size = board && /^(\d+)\s*x\s*(\d+)$/i.exec(board.value);
  if (board && !size) throw input.errorAt(board.offset, "#BOARD takes a size, as in #BOARD 80x60.");
  const wraps = Number.parseInt(fieldOf(input, "WRAP")?.value ?? "0", 10);
  const suffix = size ? `:${wraps ? "T" : "P"}${size[1]},${size[2]}` : "";
  const { grid, ownGrid } = input.readRule(`Life${suffix}`, board?.offset ?? 0);
  const notation = notationOf(input, field);
  const own = notation === null ? null : input.readRule(notation, field!.offset);
  return {
    rule: own?.rule ?? null,
    states: own?.states ?? 2,
    grid: board ? grid : (own?.grid ?? null),
    ownGrid: board ? ownGrid : (own?.ownGrid ?? null),
  };
}

/** Null if the file names no rule, or one of another game that a typed rule replaces. */
function notationOf(input: PatternText, field: Field | null): string | null {
  if (field?.value === LIFE_TABLE) return "B3/S23";
  if (field?.value.startsWith(HISTORY_TABLE)) return "LifeHistory";
  const game = fieldOf(input, "GAME");
  const isForGolly = field && field.offset === fieldOf(input, "GOLLY")?.offset;
  if (!game || isForGolly || GAMES.test(game.value)) return field?.value.split(/\s/)[0] || null;
  if (input.hasTypedRule) return null;
  throw input.errorAt(
    game.offset,
    `MCell's game ${quote(game.value)} is not supported. Give a .rule file for it with --rule, or ` +
      "name one in a line such as #GOLLY WireWorld, above any #RULE.",
  );
}

function scan(
  input: PatternText,
  stateOf: (written: number, offset: number) => number,
  add: AddRun,
): void {
  let [x, y] = [0, 0];
  for (const line of input.lines()) {
    if (/^[\d.$a-jA-X]+$/.test(line.text)) {
      throw input.errorAt(line.offset, "a line of cells must begin with #L.");
    }
    if (!/^#L\s/.test(line.text)) continue;
    for (const run of line.text.slice(2).matchAll(/\s*(\d*)\s*([a-j]?[A-X]|\S|$)/g)) {
      const [, count, symbol = ""] = run;
      const [length, offset] = [Number(count) || 1, line.offset + 1 + run.index + run[0].length];
      if (symbol === "$") [x, y] = [0, y + length];
      else if (symbol === ".") x += length;
      else if (/[A-X]/.test(symbol)) {
        const prefix = symbol.length === 2 ? symbol.charCodeAt(0) - "a".charCodeAt(0) + 1 : 0;
        const letter = symbol.at(-1)!.charCodeAt(0) - "A".charCodeAt(0) + 1;
        const state = stateOf(24 * prefix + letter, offset);
        if (state > 0) add(x, y, length, offset, state);
        x += length;
      } else if (symbol !== "") {
        throw input.unexpected(offset, "MCell's cells are counts, dots, $ and A to X.");
      }
      if (Math.max(x, y) > LIMITS.coordinate) throw tooFar(input, offset);
    }
  }
}
