// Checks what a script gives as a pattern, and copies it, so that the script may go on to change it.
import { existsSync } from "node:fs";
import { z } from "zod";
import type { Cells } from "../core/cells.js";
import { LIMITS } from "../core/limits.js";
import { listCells } from "../core/pattern.js";
import { InputError } from "../core/support/input-error.js";
import { counted, grouped, quote } from "../core/support/messages.js";
import type { ParseOptions } from "../formats/pattern-text.js";
import { isInline } from "../formats/sources/inline.js";
import { namesFamily, readPatterns } from "../formats/sources/patterns.js";
import {
  checkOptions,
  describe,
  isPlainObject,
  optionsOf,
  refusal,
  text,
} from "../run/world/arguments.js";
import type { SourceData } from "../run/world/source.js";
import { ReadonlyWorld } from "../run/world/world.js";

/** What the command line takes for a pattern, the text of a pattern file, cells, rows or a World. */
export type PatternSource = string | TextSource | CellsSource | RowsSource | ReadonlyWorld;

interface TextSource {
  readonly text: string;
  readonly name?: string;
}

interface CellsSource {
  /** Pairs of x and y, or one flat list of them. Its `states`, if any, has one for each cell. */
  readonly cells: (readonly ArrayLike<number>[] | ArrayLike<number>) & {
    readonly states?: ArrayLike<number>;
  };
  readonly name?: string;
}

interface RowsSource {
  /** The state of each cell, row by row. */
  readonly rows: readonly ArrayLike<number | boolean>[];
  readonly name?: string;
}

const SOURCES = "a pattern's name or path, { text }, { cells }, { rows } or a World";
const SOURCE_KEYS = optionsOf({ text, cells: z.unknown(), rows: z.unknown(), name: text });

/**
 * Reads files at once, and leaves the parsing of soups and text to `patternOf`, which any thread can
 * run. `owner` is the function that takes the source.
 */
export async function copySource(
  owner: string,
  source: PatternSource,
  options: ParseOptions,
): Promise<SourceData> {
  if (typeof source === "string") return readReference(owner, source, options);
  if (source instanceof ReadonlyWorld) return ReadonlyWorld.sourceOf(source);
  if (!isPlainObject(source)) throw refusal(owner, SOURCES, source);
  checkOptions(`the source of ${owner}`, source, SOURCE_KEYS);
  const { name = "pattern", text, cells, rows } = source as TextSource & CellsSource & RowsSource;
  if ([text, cells, rows].filter((given) => given !== undefined).length !== 1) {
    throw new InputError(`the source of ${owner} needs exactly one of text, cells and rows.`);
  }
  if (text !== undefined) return { kind: "text", name, text };
  if (cells !== undefined) return { kind: "cells", name, cells: copyCells(cells) };
  return { kind: "rows", name, ...copyRows(rows) };
}

async function readReference(
  owner: string,
  reference: string,
  options: ParseOptions,
): Promise<SourceData> {
  if (/^soup:/i.test(reference)) return { kind: "soup", reference };
  if (/[$!]/.test(reference) && isInline(reference) && !existsSync(reference)) {
    return { kind: "inline", reference };
  }
  if (namesFamily(reference)) {
    throw new InputError(
      `${quote(reference)} is a family, and ${owner} takes one pattern. Use runExperiment.`,
    );
  }
  const patterns = await readPatterns([reference], ".", options);
  if (patterns.length !== 1) {
    throw new InputError(`"${reference}" matches ${patterns.length} patterns. Name one at a time.`);
  }
  return { kind: "pattern", pattern: { ...patterns[0]!, cells: listCells(patterns[0]!) } };
}

// The numbers are checked by hand, because a schema would take longer over them than a run does.

function copyCells(list: unknown): Cells {
  if (!isList(list)) throw wrongValue("cells", "a list of [x, y] pairs, or of x, y, x, y", list);
  const hasPairs = typeof list[0] === "object";
  const count = hasPairs ? list.length : Math.ceil(list.length / 2);
  checkCount("cells", count);
  const xy = new Int32Array(2 * count);
  for (let i = 0; i < list.length; i++) {
    const item = list[i];
    if (!hasPairs) {
      if (!isCoordinate(item)) throw wrongValue(`cells[${i}]`, COORDINATE, item);
      xy[i] = item;
      continue;
    }
    if (!isList(item) || item.length !== 2) throw wrongValue(`cells[${i}]`, "a pair [x, y]", item);
    for (let axis = 0; axis < 2; axis++) {
      const value = item[axis];
      if (!isCoordinate(value)) throw wrongValue(`cells[${i}][${axis}]`, COORDINATE, value);
      xy[2 * i + axis] = value;
    }
  }
  if (!hasPairs && list.length % 2 === 1) {
    throw new InputError(`cells has ${counted(list.length, "number")}, so its last x has no y.`);
  }
  return { xy, states: "states" in list ? copyStates(list.states, count) : undefined };
}

function copyStates(list: unknown, count: number): Uint8Array | undefined {
  if (list === undefined) return undefined;
  if (!isList(list) || list.length !== count) {
    throw wrongValue(
      "cells.states",
      `a list of ${counted(count, "state")}, one for each cell`,
      list,
    );
  }
  const states = Uint8Array.from(list, (state, i) => {
    if (isWhole(state, 1, HIGHEST_STATE)) return state;
    throw wrongValue(`cells.states[${i}]`, `a whole number from 1 to ${HIGHEST_STATE}`, state);
  });
  return states.some((state) => state > 1) ? states : undefined;
}

function copyRows(rows: unknown): { cells: Cells; width: number; height: number } {
  if (!Array.isArray(rows))
    throw wrongValue("rows", "an array of rows, each a list of states", rows);
  const width: number = rows[0]?.length ?? 0;
  let [count, hasStates] = [0, false];
  for (let y = 0; y < rows.length; y++) {
    const row: unknown = rows[y];
    if (!isList(row)) throw wrongValue(`rows[${y}]`, "a list of states, such as [0, 1, 0]", row);
    if (row.length !== width) {
      throw wrongValue(`rows[${y}]`, `${counted(width, "state")}, as many as rows[0] has`, row);
    }
    for (let x = 0; x < width; x++) {
      const state = typeof row[x] === "boolean" ? Number(row[x]) : row[x];
      if (!isWhole(state, 0, HIGHEST_STATE)) {
        throw wrongValue(`rows[${y}][${x}]`, `a whole number from 0 to ${HIGHEST_STATE}`, state);
      }
      count += Number(state > 0);
      hasStates ||= state > 1;
    }
  }
  checkCount("rows", count);
  const xy = new Int32Array(2 * count);
  const states = hasStates ? new Uint8Array(count) : undefined;
  for (let y = 0, i = 0; y < rows.length; y++) {
    const row = rows[y];
    for (let x = 0; x < width; x++) {
      // A dead cell is written too, and then overwritten, to spare an unpredictable branch.
      if (i === count) break;
      if (states) states[i] = row[x];
      xy[2 * i] = x;
      xy[2 * i + 1] = y;
      i += Number(row[x] > 0);
    }
  }
  return { cells: { xy, states }, width, height: rows.length };
}

const HIGHEST_STATE = LIMITS.states - 1;
const COORDINATE = `a whole number from ${-LIMITS.coordinate} to ${LIMITS.coordinate}`;

function isList(value: unknown): value is ArrayLike<unknown> {
  return Array.isArray(value) || (ArrayBuffer.isView(value) && "length" in value);
}

function isWhole(value: unknown, min: number, max: number): value is number {
  return Number.isInteger(value) && (value as number) >= min && (value as number) <= max;
}

function isCoordinate(value: unknown): value is number {
  return isWhole(value, -LIMITS.coordinate, LIMITS.coordinate);
}

function checkCount(name: string, count: number): void {
  if (count <= LIMITS.cells) return;
  throw new InputError(`${name} is past the limit of ${grouped(LIMITS.cells)} live cells.`);
}

/** As `refusal`, and says how long a list is. */
function wrongValue(name: string, wanted: string, value: unknown): InputError {
  const length = isList(value) ? ` of ${value.length}` : "";
  return new InputError(`${name} takes ${wanted}, not ${describe(value)}${length}.`);
}
