import {
  type Bitmap,
  type Cells,
  cellsOf,
  forEachCell,
  type Rectangle,
  wordsPerRow,
} from "./cells.js";
import { type Grid, gridName } from "./grid.js";
import { LIMITS } from "./limits.js";
import { checkSize, type Size } from "./notation/parse-grid.js";
import { centreFrame } from "./placement.js";
import { randomBlock, stateDrawer } from "./random-block.js";
import type { Rule } from "./rule.js";
import { InputError } from "./support/input-error.js";
import { at, grouped } from "./support/messages.js";
import {
  constructionOf,
  FLIP_X,
  FLIP_Y,
  type Mirroring,
  needsSquare,
  TRANSPOSE,
} from "./symmetry.js";

export { parseSymmetry, SYMMETRIES } from "./symmetry.js";

/** With an id, all that a soup depends on. The size is the random block's, before symmetry. */
export interface SoupShape extends Size {
  readonly density: number;
  readonly symmetry: string;
  /** The states that live cells get, rising. Left out if all get state 1. */
  readonly states?: readonly number[] | undefined;
}

/** The soup of apgsearch and Catagolue. */
export const STANDARD_SOUP: SoupShape = { width: 16, height: 16, density: 0.5, symmetry: "C1" };

/** The size of the whole soup, once symmetry is applied. */
export function soupExtent(shape: SoupShape): Size {
  const { across, down } = constructionOf(shape.symmetry);
  const extent = (side: number, mirroring: Mirroring): number =>
    mirroring === "single" ? side : 2 * side - Number(mirroring === "odd");
  return { width: extent(shape.width, across), height: extent(shape.height, down) };
}

/** The default block: the largest whose soup fits a bounded grid, and 16x16 on the plane. */
export function largestSoup(grid: Grid, symmetry: string): Size {
  if (grid.kind === "plane") return { width: STANDARD_SOUP.width, height: STANDARD_SOUP.height };
  const construction = constructionOf(symmetry);
  const side = (extent: number, mirroring: Mirroring): number =>
    mirroring === "single" ? extent : Math.max(1, (extent + Number(mirroring === "odd")) >> 1);
  const width = side(grid.width, construction.across);
  const height = side(grid.height, construction.down);
  if (!needsSquare(construction)) return { width, height };
  return { width: Math.min(width, height), height: Math.min(width, height) };
}

/** Checks the states for a soup's live cells, and gives them as a `SoupShape` holds them. */
export function soupStates(listed: readonly number[]): SoupShape["states"] {
  if (listed.some((state) => state < 1 || state >= LIMITS.states)) {
    throw new InputError(`a live cell has a state from 1 to ${LIMITS.states - 1}.`);
  }
  if (new Set(listed).size < listed.length) {
    throw new InputError("a state is listed twice, but each has the same chance. List it once.");
  }
  return listed.join() === "1" ? undefined : listed.toSorted((a, b) => a - b);
}

export function checkSoupStates({ states = [1] }: Pick<SoupShape, "states">, rule: Rule): void {
  if (states.at(-1)! < rule.states) return;
  throw new InputError(
    `the soup has cells of state ${states.at(-1)}, but rule ${rule.name} has only the states 0 to ${rule.states - 1}.`,
  );
}

export function checkSoup(shape: SoupShape, grid: Grid): void {
  const { width, height, symmetry } = shape;
  if (width !== height && needsSquare(constructionOf(symmetry))) {
    throw new InputError(
      `symmetry ${symmetry} needs a square soup, not ${width}x${height}. Try ${width}x${width}.`,
    );
  }
  const extent = soupExtent(shape);
  const spanning = `in ${symmetry}, which spans ${extent.width}x${extent.height},`;
  const soup = `a soup of ${width}x${height}${symmetry === "C1" ? "" : ` ${spanning}`}`;
  const isListable = extent.width * extent.height * shape.density <= LIMITS.cells;
  if (shape.states && !isListable) {
    throw new InputError(
      `${soup} is past the limit of ${grouped(LIMITS.cells)} live cells with states. Use a smaller soup.`,
    );
  }
  if (grid.kind === "plane") {
    at("the soup's extent", () => checkSize(extent));
    if (isListable) return;
    throw new InputError(
      `${soup} is past the limit of ${grouped(LIMITS.cells)} live cells on the plane. ` +
        "Use a smaller soup or a bounded grid.",
    );
  }
  if (extent.width > grid.width || extent.height > grid.height) {
    throw new InputError(
      `${soup} does not fit on ${gridName(grid)}. Use a smaller soup or a larger grid.`,
    );
  }
}

/** The soup of an id, placed on the grid like a pattern whose frame is the soup's extent. */
export function makeSoup(id: string, shape: SoupShape, grid: Grid): Bitmap | (Cells & Rectangle) {
  const extent = soupExtent(shape);
  const { left, top } = centreFrame(extent, grid);
  const words =
    shape.symmetry === "C1"
      ? randomBlock(id, shape.width, shape.height, shape.density)
      : symmetricWords(id, shape, extent);
  const soup = { left, top, width: extent.width, height: extent.height, words };
  return shape.states ? withStates(soup, shape.symmetry, stateDrawer(id, shape.states)) : soup;
}

/** Draws a state for each live cell in reading order, unless an earlier cell is an image of it. */
function withStates(soup: Bitmap, symmetry: string, draw: () => number): Cells & Rectangle {
  const { left, top, width, height } = soup;
  const { images } = constructionOf(symmetry);
  const { xy } = cellsOf(soup);
  const byPosition = new Uint8Array(width * height);
  const states = new Uint8Array(xy.length / 2).map((_, i) => {
    const [x, y] = [xy[2 * i]! - left, xy[2 * i + 1]! - top];
    if (byPosition[y * width + x] === 0) {
      const state = draw();
      forEachImage(images, soup, x, y, (column, row) => {
        byPosition[row * width + column] = state;
      });
    }
    return byPosition[y * width + x]!;
  });
  return { left, top, width, height, xy, states };
}

function forEachImage(
  images: readonly number[],
  { width, height }: Size,
  x: number,
  y: number,
  visit: (column: number, row: number) => void,
): void {
  for (const image of images) {
    const column = image & TRANSPOSE ? y : x;
    const row = image & TRANSPOSE ? x : y;
    visit(image & FLIP_X ? width - 1 - column : column, image & FLIP_Y ? height - 1 - row : row);
  }
}

function symmetricWords(id: string, shape: SoupShape, extent: Size): Int32Array {
  const { images, block } = constructionOf(shape.symmetry);
  const stride = wordsPerRow(extent.width);
  const words = new Int32Array(stride * extent.height);
  const set = (column: number, row: number): void => {
    words[row * stride + (column >> 5)]! |= 1 << column;
  };
  const setImages = (x: number, y: number): void => forEachImage(images, extent, x, y, set);

  // A transposed block is drawn with its sides swapped, so that it appears in the size asked for.
  const [width, height] =
    block === "transposed" ? [shape.height, shape.width] : [shape.width, shape.height];
  const drawn = randomBlock(id, width, height, shape.density);
  const left = extent.width - shape.width;
  const top = extent.height - shape.height;
  forEachCell({ left: 0, top: 0, width, height, words: drawn }, (x, y) => {
    if (block === "transposed") setImages(left + y, top + x);
    else if (block === undefined || x >= y) setImages(left + x, top + y);
    // Diagonal mirrors never reach the other two quarters, which the lower triangle fills.
    if (block === "two triangles" && x <= y) setImages(width - 1 - x, top + y);
  });
  return words;
}
