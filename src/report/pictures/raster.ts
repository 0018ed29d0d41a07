import { forEachCellIn, type LiveCells, type Rectangle } from "../../core/cells.js";
import type { Rule } from "../../core/rule.js";
import { countCells, squareSide } from "./density.js";
import { type Colour, DENSITIES, statePalette } from "./palette.js";
import { longerSide } from "./rectangle.js";

/** At least one of the two is 1: a cell is a square of pixels, or a pixel a square of cells. */
export interface Scale {
  readonly pixelsPerCell: number;
  readonly cellsPerPixel: number;
}

export interface Size {
  readonly width: number;
  readonly height: number;
}

/** One palette index for each pixel, row by row. */
export interface Raster extends Size {
  readonly pixels: Uint8Array;
  readonly palette: readonly Colour[];
}

const FULL = DENSITIES.length - 1;

/** A scale of up to 16 pixels a cell that comes near `preferredSide` and never exceeds `longestSide`. */
export function scaleToFit(area: Rectangle, preferredSide: number, longestSide: number): Scale {
  const side = longerSide(area);
  return {
    pixelsPerCell: Math.max(1, Math.min(16, Math.floor(preferredSide / side))),
    cellsPerPixel: squareSide(area, side / longestSide),
  };
}

export function pictureSize(area: Size, { pixelsPerCell, cellsPerPixel }: Scale): Size {
  return {
    width: Math.ceil(area.width / cellsPerPixel) * pixelsPerCell,
    height: Math.ceil(area.height / cellsPerPixel) * pixelsPerCell,
  };
}

/** A shrunk picture shows how many cells live, whatever their states. */
export function rasterize(cells: LiveCells, rule: Rule, area: Rectangle, scale: Scale): Raster {
  const { width, height } = pictureSize(area, scale);
  const { pixelsPerCell: side, cellsPerPixel } = scale;
  const pixels = new Uint8Array(width * height);
  if (cellsPerPixel > 1) {
    const counts = countCells(cells, area, cellsPerPixel);
    for (let i = 0; i < counts.length; i++) {
      pixels[i] = Math.min(FULL, Math.ceil((FULL * counts[i]!) / cellsPerPixel ** 2));
    }
    return { width, height, pixels, palette: DENSITIES };
  }
  const palette = statePalette(rule);
  forEachCellIn(cells, area, (x, y, state) => {
    for (let row = y * side; row < (y + 1) * side; row++) {
      pixels.fill(palette ? state : FULL, row * width + x * side, row * width + (x + 1) * side);
    }
  });
  return { width, height, pixels, palette: palette ?? DENSITIES };
}
