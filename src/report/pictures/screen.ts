// Cells as characters. A character is twice as tall as wide, so it holds square dots: 1x2 as half
// blocks, or 2x4 as Braille for patterns that would not fit otherwise. Past that, a dot stands for
// a square of cells, and is lit when any of them lives; if that would light every dot,
// it is lit when it has at least the average number.
import { forEachCellIn, type LiveCells, type Rectangle } from "../../core/cells.js";
import { countCells, squareSide } from "./density.js";
import type { Size } from "./raster.js";

interface Glyphs {
  /** The bit of each dot of a character, row by row. */
  readonly bits: readonly (readonly number[])[];
  character(bits: number): string;
}

const HALF_BLOCKS: Glyphs = { bits: [[1], [2]], character: (bits) => " ▀▄█"[bits]! };
const BRAILLE: Glyphs = {
  bits: [
    [1, 8],
    [2, 16],
    [4, 32],
    [64, 128],
  ],
  character: (bits) => (bits === 0 ? " " : String.fromCharCode(0x2800 + bits)),
};

export interface Zoom {
  readonly glyphs: Glyphs;
  readonly cellsPerDot: number;
  /** The cells that the whole screen holds at this zoom. */
  readonly capacity: Size;
}

/** The closest zoom at which an area fits a screen, whose size is in characters. */
export function zoomToFit(area: Size, { width, height }: Size): Zoom {
  if (area.width <= width && area.height <= 2 * height) {
    return { glyphs: HALF_BLOCKS, cellsPerDot: 1, capacity: { width, height: 2 * height } };
  }
  const cellsPerDot = squareSide(
    area,
    Math.max(area.width / (2 * width), area.height / (4 * height)),
  );
  const capacity = { width: 2 * width * cellsPerDot, height: 4 * height * cellsPerDot };
  return { glyphs: BRAILLE, cellsPerDot, capacity };
}

export function drawScreen(
  cells: LiveCells,
  area: Rectangle,
  { glyphs, cellsPerDot }: Zoom,
): string[] {
  const dots = countCells(cells, area, cellsPerDot);
  const columns = Math.ceil(area.width / cellsPerDot);
  const [across, down] = [glyphs.bits[0]!.length, glyphs.bits.length];
  const lines = Array.from(
    { length: Math.ceil(dots.length / columns / down) },
    () => new Uint8Array(Math.ceil(columns / across)),
  );
  const enough = Math.max(1, dots.reduce((sum, count) => sum + count) / dots.length);
  dots.forEach((count, index) => {
    if (count < enough) return;
    const [x, y] = [index % columns, Math.floor(index / columns)];
    lines[Math.floor(y / down)]![Math.floor(x / across)]! |= glyphs.bits[y % down]![x % across]!;
  });
  return lines.map((line) => Array.from(line, glyphs.character).join(""));
}

/** Gives text the colour of one state, on the colour of another. State 0 has none. */
export type Painter = (text: string, state: number, ground: number) => string;

/** The same in the colours of the cells' states. A Braille character gets its lowest state's. */
export function paintScreen(
  cells: LiveCells,
  area: Rectangle,
  zoom: Zoom,
  paint: Painter,
): string[] {
  const lines = drawScreen(cells, area, zoom).map((line) => [...line]);
  const isHalved = zoom.glyphs === HALF_BLOCKS;
  const [across, down] = isHalved ? [1, 1] : [2 * zoom.cellsPerDot, 4 * zoom.cellsPerDot];
  const columns = lines[0]!.length;
  const states = new Uint8Array(columns * lines.length * (isHalved ? 2 : 1));
  forEachCellIn(cells, area, (x, y, state) => {
    const at = Math.floor(y / down) * columns + Math.floor(x / across);
    states[at] = Math.min(states[at] || state, state);
  });
  const painted = (character: string, x: number, y: number): string => {
    if (character === " ") return character;
    if (!isHalved) return paint(character, states[y * columns + x]!, 0);
    const [upper, lower] = [states[2 * y * columns + x]!, states[(2 * y + 1) * columns + x]!];
    if (character !== "█" || upper === lower) return paint(character, upper || lower, 0);
    return paint(upper < lower ? "▀" : "▄", Math.min(upper, lower), Math.max(upper, lower));
  };
  return lines.map((line, y) => line.map((character, x) => painted(character, x, y)).join(""));
}
