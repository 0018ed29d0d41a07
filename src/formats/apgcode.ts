/**
 * apgcodes, Catagolue's names for objects: `xs4_33` is a still life of 4 cells, `xp2_7` an
 * oscillator of period 2, `xq4_153` a spaceship of period 4.
 *
 * After the underscore come the cells, in strips five rows high that are separated by `z`. A strip's
 * column is one digit in base 32, its top cell the lowest bit. Runs of blank columns are shortened:
 * `w` is two, `x` three, and `y` with a digit in base 36 is four more than that digit.
 *
 * In a Generations rule further layers follow, each after an underscore. The first has the cells of
 * state 1 and the second all other live cells. The rest give, in binary from the lowest digit, how
 * many more states each of those has to pass through. In a rule table, the layers are the
 * binary digits of the state, from the lowest. Blank layers at the end are left out.
 */

import { boundsOf, type Cells, forEachCell, populationOf } from "../core/cells.js";
import { LIFE, type Rule } from "../core/rule.js";
import { InputError } from "../core/support/input-error.js";

const STRIP_HEIGHT = 5;
const LONGEST_GAP = 39;

/** What decides the meaning of a code's layers. */
export type RuleOfCode = Pick<Rule, "states" | "fades">;

/** Whether the text looks like an apgcode. It may still be an invalid one. */
export function isApgcode(text: string): boolean {
  return /^(x[spq]|yl|ov_[spq])\d+(_\w*)?$/i.test(text);
}

export function parseApgcode(text: string, rule: RuleOfCode = LIFE): Cells {
  const [, kind, size, body] =
    /^x([spq])(\d+)_((?:[0-9a-xz_]|y[0-9a-z])+)$/.exec(text.toLowerCase()) ?? [];
  if (body === undefined) {
    throw new InputError(
      `"${text}" does not spell out an object's cells. An apgcode that does looks like xs4_33, xp2_7 or xq4_153.`,
    );
  }
  const cells = body.includes("_") ? decodeLayers(text, body.split("_"), rule) : decodeStrips(body);
  if (kind === "s" && Number(size) !== populationOf(cells)) {
    throw new InputError(
      `"${text}" promises ${size} cells but spells out ${populationOf(cells)}. Check that it was copied whole.`,
    );
  }
  return cells;
}

function decodeLayers(text: string, layers: readonly string[], rule: RuleOfCode): Cells {
  const values = new Map<string, number>();
  for (const [bit, layer] of layers.entries()) {
    forEachCell(decodeStrips(layer), (x, y) =>
      values.set(`${x},${y}`, (values.get(`${x},${y}`) ?? 0) + 2 ** bit),
    );
  }
  const stateOf = new Map(
    Array.from({ length: rule.states - 1 }, (_, i) => [layerBits(i + 1, rule), i + 1]),
  );
  const found = Array.from(values.values(), (value) => stateOf.get(value) ?? 0);
  if (rule.states === 2 || found.includes(0)) {
    throw new InputError(
      `"${text}" has several layers, whose meaning depends on the rule. Give the one rule that it is from.`,
    );
  }
  const pairs = [...values.keys()].flatMap((cell) => cell.split(",").map(Number));
  return { xy: Int32Array.from(pairs), states: Uint8Array.from(found) };
}

/** The layers that hold a cell of this state, as bits. */
function layerBits(state: number, { states, fades }: RuleOfCode): number {
  return fades && state > 1 ? 4 * (states - state) - 2 : state;
}

function decodeStrips(body: string): Cells {
  const pairs: number[] = [];
  let [x, top] = [0, 0];
  for (const [token] of body.matchAll(/y.|./g)) {
    if (token === "z") [x, top] = [0, top + STRIP_HEIGHT];
    else if (token === "w") x += 2;
    else if (token === "x") x += 3;
    else if (token.length === 2) x += 4 + Number.parseInt(token[1]!, 36);
    else {
      const column = Number.parseInt(token, 32);
      for (let y = 0; y < STRIP_HEIGHT; y++) if (column & (1 << y)) pairs.push(x, top + y);
      x++;
    }
  }
  return { xy: Int32Array.from(pairs) };
}

/** Encodes the cells in their present orientation, as the part of an apgcode after the underscore. */
export function encodeStrips(cells: Cells, rule: RuleOfCode = LIFE): string {
  const { left, top, width, height } = boundsOf(cells);
  const strips = Math.ceil(height / STRIP_HEIGHT);
  /** For each layer, its strips end to end. */
  const layers: number[][] = [];
  for (let i = 0; i < cells.xy.length; i += 2) {
    const y = cells.xy[i + 1]! - top;
    const column = Math.floor(y / STRIP_HEIGHT) * width + cells.xy[i]! - left;
    let bits = layerBits(cells.states?.[i >> 1] ?? 1, rule);
    for (let layer = 0; bits !== 0; layer++, bits >>= 1) {
      layers[layer] ??= new Array<number>(strips * width).fill(0);
      layers[layer]![column]! |= (bits & 1) << (y % STRIP_HEIGHT);
    }
  }
  return layers.map((columns) => encodeLayer(columns, width)).join("_") || "0";
}

function encodeLayer(columns: number[], width: number): string {
  let text = "";
  for (let first = 0; first < columns.length; first += width) {
    text += `${encodeStrip(columns.slice(first, first + width))}z`;
  }
  return text.replace(/z+$/, "") || "0";
}

function encodeStrip(columns: number[]): string {
  let [text, gap] = ["", 0];
  for (const column of columns) {
    if (column === 0) {
      gap++;
      continue;
    }
    for (; gap > LONGEST_GAP; gap -= LONGEST_GAP) text += "yz";
    text += (["", "0", "w", "x"][gap] ?? `y${(gap - 4).toString(36)}`) + column.toString(32);
    gap = 0;
  }
  return text;
}
