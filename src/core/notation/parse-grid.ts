import {
  type BoundedGrid,
  type Grid,
  gridName,
  gridOf,
  markedSides,
  PLANE,
  type Skew,
  SURFACES,
  type Surface,
} from "../grid.js";
import { LIMITS } from "../limits.js";
import { InputError } from "../support/input-error.js";
import { grouped, quote } from "../support/messages.js";
import { didYouMean } from "../support/nearest.js";

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** A grid as typed: a bare kind, such as `torus`, takes its size from the pattern. */
export type GridSpec = Grid | { readonly kind: Surface; readonly fit: true };

const GRIDS = "plane, or a kind and a size as in torus:64x48";

/** The letter of each kind in Golly's suffixes. Golly has no cylinder. */
const LETTERS: { readonly [kind in Surface]?: string } = {
  torus: "T",
  box: "P",
  klein: "K",
  cross: "C",
  sphere: "S",
};

/** A width or height as typed, with the twist (*) and shift (+5) of the two edges of that length. */
interface Side {
  readonly cells: number;
  readonly twisted: boolean;
  readonly shift: number;
}

const SIDE = String.raw`(\d[\d_]*)(\*?)([+-]\d+)?`;
const SIDES = new RegExp(`^${SIDE}(?:[x×]${SIDE})?$`, "i");
const SUFFIX = new RegExp(`^([A-Z])${SIDE}(?:[,X]${SIDE}|,)?$`);

export function parseGrid(text: string): GridSpec {
  const typed = text.trim();
  if (/^:?[tpkcs]\d/i.test(typed)) return parseGridSuffix(typed.replace(/^:/, ""));
  const [, word = "", size = ""] = /^([a-z -]*)[:=]?(.*)$/is.exec(typed)!;
  const name = word
    .trim()
    .toLowerCase()
    .replace(/^klein[ -]?bottle$/, "klein")
    .replace(/^cross[ -]?surface$/, "cross");
  const kind = SURFACES.find((surface) => surface === name);
  if (kind)
    return size === "" && !typed.endsWith(":") ? { kind, fit: true } : parseSizedGrid(kind, size);
  if (name === "plane" && size === "") return PLANE;
  if (name === "plane") {
    throw new InputError(`the plane has no size. For dead edges write box:${size.trim()}.`);
  }
  if (name === "tube") throw endless(typed, "torus", [0, 30]);
  if (name === "" && /^\d/.test(size)) {
    throw new InputError(`grid ${quote(typed)} needs a kind: torus:${size} or box:${size}.`);
  }
  const hint = didYouMean(name, ["plane", ...SURFACES]);
  throw new InputError(
    `unknown grid ${quote(typed)}. Write ${GRIDS}. The kinds are ${SURFACES.join(", ")}.${hint}`,
  );
}

function parseSizedGrid(kind: Surface, size: string): BoundedGrid {
  const typed = `${kind}:${size.trim()}`;
  const match = SIDES.exec(size.replace(/\s*([x×*+-])\s*/gi, "$1").trim());
  if (!match || (match[4] === undefined && kind !== "sphere")) {
    if (kind === "klein" && size.includes("*")) {
      throw new InputError(`${quote(typed)} is not a size. Write klein:30*x20 or klein:30x20*.`);
    }
    const { width, height } = parseSize(size);
    return parseSizedGrid(kind, `${width}x${height}`);
  }
  const sides = sidesIn(match.slice(1));
  const grid = gridWithSides(kind, sides, typed);
  const shift = sides[0].shift || sides[1].shift;
  if (kind === "klein" && shift !== grid.skew!.shift) {
    throw new InputError(
      `grid ${quote(typed)}: a Klein bottle takes only a shift of +1, on an even side. ` +
        `Golly would run ${gridName(grid)}.`,
    );
  }
  return grid;
}

/** Reads the capture groups of two `SIDE`s. If the second is missing, the grid is square. */
function sidesIn(groups: readonly (string | undefined)[]): [width: Side, height: Side] {
  const side = ([digits = groups[0], twist, shift]: readonly (string | undefined)[]): Side => ({
    cells: Number(digits!.replaceAll("_", "")),
    twisted: twist === "*",
    shift: Number(shift ?? 0),
  });
  return [side(groups.slice(0, 3)), side(groups.slice(3))];
}

/** Builds a grid, and reads its twists and shifts as Golly does. */
function gridWithSides(
  kind: Surface,
  [width, height]: readonly [Side, Side],
  typed: string,
): BoundedGrid {
  const refuse = (reason: string): never => {
    throw new InputError(`grid ${quote(typed)}: ${reason}.`);
  };
  checkSize({ width: width.cells, height: height.cells });
  const grid = gridOf(kind, width.cells, height.cells);
  const [twists, shifts] = [
    [width, height].filter((side) => side.twisted),
    [width, height].filter((side) => side.shift !== 0),
  ];
  if (kind === "sphere" && width.cells !== height.cells) {
    refuse(`a sphere is square. Write sphere:${width.cells}`);
  }
  if (twists.length > 0 && kind !== "klein") refuse("only a Klein bottle takes a twist (*)");
  if (twists.length > 1) {
    refuse(`a Klein bottle has one twist. For two, write cross:${width.cells}x${height.cells}`);
  }
  if (shifts.length > 0 && kind !== "torus" && kind !== "klein") {
    refuse("only a torus or a Klein bottle takes a shift");
  }
  if (shifts.length > 1) refuse("only one pair of edges can be shifted");
  const marked = twists[0] ?? shifts[0];
  if (!marked) return grid;
  if (!Number.isSafeInteger(marked.shift)) refuse("the shift is too large");
  if (kind === "klein" && shifts.some((side) => !side.twisted)) {
    refuse("a Klein bottle's shift goes on its twisted side, as in 30*+1");
  }

  const side: Skew["side"] = marked === width ? "width" : "height";
  const shift = marked.shift % marked.cells;
  if (kind === "torus") return shift === 0 ? grid : { ...grid, skew: { side, shift } };
  return { ...grid, skew: { side, shift: Number(shift !== 0 && marked.cells % 2 === 0) } };
}

/** Parses a size such as `64x48`, with the columns first. */
export function parseSize(text: string): Size {
  const typed = text.trim();
  const match = /^(\d[\d_]*)\s*[x×*]\s*(\d[\d_]*)$/i.exec(typed);
  if (!match) {
    const example = /^\d+$/.test(typed) ? `${typed}x${typed}` : "64x48";
    throw new InputError(`${quote(typed)} is not a size. Write columns x rows, as in ${example}.`);
  }
  const side = (digits: string): number => Number(digits.replaceAll("_", ""));
  return checkSize({ width: side(match[1]!), height: side(match[2]!) });
}

export function checkSize(size: Size): Size {
  const { width, height } = size;
  if (Math.min(width, height) < 1) {
    throw new InputError(`${width}x${height} has no cells. Each side must be at least 1.`);
  }
  if (Math.max(width, height) > LIMITS.gridSide) {
    const limit = grouped(LIMITS.gridSide);
    throw new InputError(`${width}x${height} is past the limit of ${limit} cells a side.`);
  }
  return size;
}

/** Parses what follows the colon in a Golly rule, such as `T30,20`. */
export function parseGridSuffix(suffix: string): Grid {
  const typed = `:${suffix}`;
  const [, letter, ...groups] = SUFFIX.exec(suffix.replace(/\s/g, "").toUpperCase()) ?? [];
  const kind = SURFACES.find((surface) => letter && LETTERS[surface] === letter);
  if (!kind) {
    throw new InputError(
      `${quote(typed)} is not a grid suffix. Write :T30,20 for a torus, :P30,20 for a box, ` +
        ":K30*,20 for a Klein bottle, :C30,20 for a cross-surface or :S30 for a sphere.",
    );
  }
  const sides = sidesIn(groups);
  const lengths = sides.map(({ cells }) => cells);
  if ((kind === "torus" || kind === "box") && lengths.includes(0)) {
    if (lengths.every((cells) => cells === 0)) return PLANE;
    throw endless(typed, kind, lengths);
  }
  return gridWithSides(kind, sides, typed);
}

/** Returns Golly's suffix for a bounded grid. It is empty for a cylinder. */
export function gridSuffix(grid: BoundedGrid): string {
  const letter = LETTERS[grid.kind];
  return letter ? `:${letter}${markedSides(grid).join(",")}` : "";
}

/** Suggests the same grid with each endless side, which Golly writes as 0, made 1000 cells long. */
function endless(typed: string, kind: "torus" | "box", sides: readonly number[]): InputError {
  const size = sides.map((cells) => cells || 1000).join("x");
  return new InputError(
    `grid ${quote(typed)} is an endless ${kind === "torus" ? "torus" : "strip"}, which is not ` +
      `supported. Use a long one that ends, such as ${kind}:${size}.`,
  );
}
