import {
  boundsOf,
  exactPopulationOf,
  forEachCellIn,
  type LiveCells,
  type Rectangle,
} from "../core/cells.js";
import { LIMITS } from "../core/limits.js";
import type { Size } from "../core/notation/parse-grid.js";
import { LIFE, type Rule } from "../core/rule.js";
import { InputError } from "../core/support/input-error.js";
import { grouped } from "../core/support/messages.js";
import { oneLine } from "./write-rle.js";

const DOT = ".".charCodeAt(0);
const LIVE = "O".charCodeAt(0);
/** The characters for dying states. No parser accepts them, so they cannot be misread as live cells. */
const SHADES = "▓▒░";
const FIRST_SHADE = "0".charCodeAt(0);

export interface Picture {
  readonly cells: LiveCells;
  /** The part to write. By default, the smallest rectangle around the cells. */
  readonly frame?: Rectangle;
  readonly name?: string;
  readonly rule?: Rule;
  readonly generation?: number;
}

/** Returns a .cells file. The format has only two states. */
export function writeCells(picture: Picture): string {
  const { name, rule, generation } = picture;
  const comments = [
    ...(name ? [`!Name: ${oneLine(name)}\n`] : []),
    ...(rule && rule.name !== LIFE.name ? [`!Rule: ${rule.name}\n`] : []),
    ...(generation ? [`!Generation ${generation}\n`] : []),
  ];
  return comments.join("") + writeRows(picture);
}

/** Returns rows of . and O, each with its line end. An empty pattern is a single dot. */
export function writeRows({ cells, frame = boundsOf(cells), rule = LIFE }: Picture): string {
  checkTextSize(frame, exactPopulationOf(cells));
  const [width, height] = [Math.max(1, frame.width), Math.max(1, frame.height)];
  const bytes = Buffer.alloc((width + 1) * height, DOT);
  for (let y = 1; y <= height; y++) bytes[y * (width + 1) - 1] = 10;
  const dying = rule.states - 2;
  forEachCellIn(cells, frame, (x, y, state) => {
    bytes[y * (width + 1) + x] =
      state === 1 ? LIVE : FIRST_SHADE + Math.floor((SHADES.length * (state - 1.5)) / dying);
  });
  const text = bytes.toString("latin1");
  return dying > 0 ? text.replace(/\d/g, (shade) => SHADES[Number(shade)]!) : text;
}

export function checkTextSize({ width, height }: Size, population?: number | bigint): void {
  if ((width + 1) * height <= LIMITS.fileBytes) return;
  const cells = population === undefined ? "" : `, with ${grouped(population)} live cells,`;
  const format = population !== undefined && population > LIMITS.population ? "mc" : "rle";
  throw new InputError(
    `a pattern of ${width}x${height}${cells} is too large to write cell by cell. Use --format ${format}.`,
  );
}
