import type { Cells } from "../core/cells.js";
import { LIMITS } from "../core/limits.js";
import type { Size } from "../core/notation/parse-grid.js";
import { LIFE, ruleOf } from "../core/rule.js";
import { type AddRun, collectCells, tooFar } from "./collect.js";
import { type FileRule, NO_RULE, PatternText } from "./pattern-text.js";
import { isSpace } from "./source-text.js";
import { StateReader } from "./states.js";

export interface RleBody {
  readonly cells: Cells;
  /** The extent of all the runs, dead ones included. */
  readonly size: Size;
  /** The column at which the text ends. */
  readonly column: number;
  /** The offset of the closing `!`, if there is one. */
  readonly end: number | null;
}

const code = (character: string): number => character.charCodeAt(0);
const [ZERO, NINE, DOLLAR, BANG, HASH] = [code("0"), code("9"), code("$"), code("!"), code("#")];
const [UPPER_A, UPPER_X, LOWER_P, LOWER_Y] = [code("A"), code("X"), code("p"), code("y")];
const NO_STATE = -1;
const STATE_O = code("O") - UPPER_A + 1;

/** Coordinates in a body count from its own corner, so they may span twice the limit. */
export const LONGEST_SPAN: number = 2 * LIMITS.coordinate;

/**
 * The state of each ASCII character. Two-state files have b and o in either case, and old ones mark
 * live cells with later letters. Multi-state files have a dot and A to X, where B is state 2.
 */
function alphabet(multiState: boolean): Int8Array {
  const states = new Int8Array(128).fill(NO_STATE);
  for (const dead of "bB.") states[code(dead)] = 0;
  for (const live of "opqrstuvwxyzOXYZ") states[code(live)] = 1;
  if (multiState) for (let i = UPPER_A; i <= UPPER_X; i++) states[i] = i - UPPER_A + 1;
  return states;
}

const [TWO_STATE_LETTERS, MULTI_STATE_LETTERS] = [alphabet(false), alphabet(true)];

export function readRleBody(input: PatternText, start: number, setting: FileRule): RleBody {
  const reader = new StateReader(input, setting);
  const isMultiState = setting.states > 2 || (setting.rule !== null && reader.keepsStates);
  const letters =
    isMultiState || hasStateLetters(input, start, reader) ? MULTI_STATE_LETTERS : TWO_STATE_LETTERS;
  let rest: Omit<RleBody, "cells"> | undefined;
  const cells = collectCells(
    input,
    (add) => {
      rest = scan(input, start, letters, reader, add);
    },
    LONGEST_SPAN,
  );
  return { cells, ...rest! };
}

/** Whether capital letters are states, rather than b and o typed in upper case. */
function hasStateLetters(input: PatternText, start: number, reader: StateReader): boolean {
  const has = (letter: string): boolean => {
    if (!input.text.includes(letter, start)) return false;
    const search = new RegExp(`[${letter}!]|#.*`, "g");
    search.lastIndex = start;
    for (let match = search.exec(input.text); match; match = search.exec(input.text)) {
      if (match[0][0] !== "#") return match[0] === letter;
    }
    return false;
  };
  if (has("A") || (has(".") && has("B"))) return true;
  return reader.keepsStates && (reader.states > STATE_O || !has("O"));
}

function scan(
  input: PatternText,
  start: number,
  letters: Int8Array,
  reader: StateReader,
  add: AddRun,
): Omit<RleBody, "cells"> {
  const { text } = input;
  let [x, y, width, height] = [0, 0, 0, 0];
  let count = -1;
  for (let offset = start; offset < text.length; offset++) {
    const symbol = text.charCodeAt(offset);
    if (symbol >= ZERO && symbol <= NINE) {
      count = 10 * Math.max(count, 0) + symbol - ZERO;
      continue;
    }
    // Line wrapping may split a count, so white space does not end one.
    if (isSpace(symbol)) continue;
    if (symbol === BANG) return { size: { width, height }, column: x, end: offset };
    if (symbol === HASH && startsLine(text, offset)) {
      offset = input.endOfLine(offset);
      continue;
    }
    if (count === 0) throw input.errorAt(offset, "a run has the length 0. Counts start at 1.");
    const length = Math.abs(count);
    count = -1;
    if (symbol === DOLLAR) {
      x = 0;
      y += length;
      continue;
    }
    let state = symbol < 128 ? letters[symbol]! : NO_STATE;
    if (symbol >= LOWER_P && symbol <= LOWER_Y && isStateLetter(text.charCodeAt(offset + 1))) {
      state = 24 * (symbol - LOWER_P + 1) + text.charCodeAt(++offset) - UPPER_A + 1;
    }
    if (state === NO_STATE) {
      throw input.unexpected(offset, "RLE has counts, b for dead, o for alive, $ and a closing !.");
    }
    const kept = reader.read(state, offset);
    if (kept > 0) add(x, y, length, offset, kept);
    x += length;
    if (Math.max(x - 1, y) > LONGEST_SPAN) throw tooFar(input, offset);
    width = Math.max(width, x);
    height = y + 1;
  }
  return { size: { width, height }, column: x, end: null };
}

function isStateLetter(symbol: number): boolean {
  return symbol >= UPPER_A && symbol <= UPPER_X;
}

function startsLine(text: string, offset: number): boolean {
  return text.slice(text.lastIndexOf("\n", offset) + 1, offset).trim() === "";
}

const ANY_STATES: FileRule = { ...NO_RULE, rule: ruleOf(LIFE.name, LIFE.table, LIMITS.states) };

/** The inverse of `encodeRleBody`. */
export function decodeRleBody(text: string): Cells {
  return readRleBody(new PatternText("RLE", text), 0, ANY_STATES).cells;
}
