import { forEachCellIn, type LiveCells, type Rectangle } from "../../core/cells.js";
import { GOLLY_CENTRE, Tree } from "../../core/tree/tree.js";
import { longerSide } from "./rectangle.js";

/**
 * A wider area may hold too many cells to visit. Its squares are therefore those of a quadtree, which
 * knows their populations: their side is a power of two, and each is drawn up to half a side out of place.
 */
const WIDEST_EXACT = 2 ** 15;

/** The side of the squares that an area is shrunk to, which is at least `least`. */
export function squareSide(area: Pick<Rectangle, "width" | "height">, least: number): number {
  return longerSide(area) > WIDEST_EXACT ? 2 ** Math.ceil(Math.log2(least)) : Math.ceil(least);
}

/** The live cells in each square of the given side, row by row. */
export function countCells(cells: LiveCells, area: Rectangle, side: number): Float32Array {
  const [columns, rows] = [Math.ceil(area.width / side), Math.ceil(area.height / side)];
  const counts = new Float32Array(columns * rows);
  const isAligned = longerSide(area) > WIDEST_EXACT && Number.isInteger(Math.log2(side));
  const counted = isAligned ? aligned(area, side) : area;
  const [dx, dy] = [area.left - counted.left, area.top - counted.top];
  const nearest = (at: number, offset: number, count: number): number =>
    Math.max(0, Math.min(Math.floor(at / side) - Math.round(offset / side), count - 1));
  const add = (x: number, y: number, count: number): void => {
    counts[nearest(y, dy, rows) * columns + nearest(x, dx, columns)]! += count;
  };
  if (!(cells instanceof Tree && isAligned)) {
    forEachCellIn(cells, counted, (x, y) => add(x, y, 1));
    return counts;
  }
  const { left, top, width, height } = counted;
  const isInside = (x: number, y: number, size: number): boolean =>
    x + size > left && x < left + width && y + size > top && y < top + height;
  cells.forEachStretch(
    (x, y, bits) => {
      for (let i = 0; bits >> i !== 0; i++) {
        if ((bits >> i) & 1 && isInside(x + i, y, 1)) add(x + i - left, y - top, 1);
      }
    },
    (x, y, size, population) => {
      if (!isInside(x, y, size)) return false;
      if (size <= side) add(x - left, y - top, population);
      return size > side;
    },
  );
  return counts;
}

function aligned({ left, top, width, height }: Rectangle, side: number): Rectangle {
  const span = (first: number, length: number, centre: number): [number, number] => {
    const start = centre + side * Math.floor((first - centre) / side);
    return [start, side * Math.ceil((first + length - start) / side)];
  };
  const [across, down] = [span(left, width, GOLLY_CENTRE.x), span(top, height, GOLLY_CENTRE.y)];
  return { left: across[0], top: down[0], width: across[1], height: down[1] };
}
