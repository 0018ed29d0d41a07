import { boundsOf, populationOf } from "./cells.js";
import { type BoundedGrid, type Grid, gridName, gridOf, PLANE } from "./grid.js";
import { checkSize, type GridSpec, type Size } from "./notation/parse-grid.js";
import type { ParsedRule } from "./notation/parse-rule.js";
import type { Pattern, Position } from "./pattern.js";
import { LIFE, type Rule } from "./rule.js";
import { reversalOf, runsOnPlane } from "./rule-background.js";
import { InputError } from "./support/input-error.js";
import { at } from "./support/messages.js";

/** What the user typed in a config or in flags, as opposed to what a pattern file says. */
export interface TypedSetting {
  readonly rule: ParsedRule | null;
  readonly grid: GridSpec | null;
}

export interface Corner {
  readonly left: number;
  readonly top: number;
}

/** A grid, and where on it a frame's top left goes. */
export interface Placement extends Corner {
  readonly grid: Grid;
}

export function checkRuleOnGrid(rule: Rule, grid: GridSpec): void {
  if (grid.kind === "plane" && !runsOnPlane(rule)) {
    throw new InputError(
      `rule ${rule.name} has B0: empty space comes alive. That runs on the plane only ` +
        "with two states, and not in a rule table or with negative or state weights. Use a bounded grid, such as torus:64x64.",
    );
  }
}

/** A typed rule or grid comes first, then the pattern's own, and last Life on the plane. */
export function chooseSetting(
  pattern: Pattern | null,
  typed: TypedSetting,
): { rule: Rule; grid: GridSpec } {
  const rule = typed.rule?.rule ?? pattern?.rule ?? LIFE;
  const grid = typedGrid(typed) ?? pattern?.grid ?? PLANE;
  if (pattern && !typed.rule) at(pattern.name, () => checkRuleOnGrid(rule, grid));
  else checkRuleOnGrid(rule, grid);
  if (pattern) checkStates(pattern, rule);
  if (!pattern?.isOddGeneration || rule.name !== pattern.rule?.name) return { rule, grid };
  if (grid.kind === "plane") return { rule: reversalOf(rule), grid };
  throw new InputError(`${pattern.name}: ${ODD_GENERATION_ON_GRID}`);
}

export const ODD_GENERATION_ON_GRID =
  "this is an odd generation of a B0 rule, which Golly saves with live and dead swapped. For a bounded " +
  "grid, save an even generation, or delete the generation's number to take the cells as they are.";

function checkStates({ name, cells }: Pattern, rule: Rule): void {
  const highest = ("states" in cells && cells.states?.reduce((a, b) => Math.max(a, b), 0)) || 0;
  if (highest < rule.states) return;
  throw new InputError(
    `${name}: it has cells of state ${highest}, but rule ${rule.name} has only ` +
      `${rule.states} states. Use a rule with more.`,
  );
}

/** The one grid that a typed grid and a typed rule's suffix both mean. */
export function typedGrid({ rule, grid }: TypedSetting): GridSpec | null {
  const suffix = rule?.grid ?? null;
  if (suffix === null || grid === null) return grid ?? suffix;
  const name = "fit" in grid ? grid.kind : gridName(grid);
  if (name === gridName(suffix) || name === suffix.kind) return suffix;
  throw new InputError(
    `the rule's suffix means ${gridName(suffix)}, which disagrees with the grid ${name}. ` +
      "Drop one of the two.",
  );
}

/** Where Golly puts a frame that has no position of its own. On the plane that is the origin. */
export function centreFrame(frame: Size, grid: Grid): Corner {
  if (grid.kind === "plane") return { left: 0, top: 0 };
  return {
    left: (grid.width >> 1) - (frame.width >> 1),
    top: (grid.height >> 1) - (frame.height >> 1),
  };
}

/** The cell that Golly calls (0, 0). */
export function gollyOrigin(grid: Grid): Corner {
  return centreFrame({ width: 0, height: 0 }, grid);
}

export function placePattern(pattern: Pattern, grid: GridSpec, margin: number): Placement {
  if ("fit" in grid) {
    const side = (cells: number): number => Math.max(1, cells + 2 * margin);
    const size = { width: side(pattern.frame.width), height: side(pattern.frame.height) };
    at(`${pattern.name}: the ${grid.kind} around it`, () => checkSize(size));
    return { grid: gridOf(grid.kind, size.width, size.height), left: margin, top: margin };
  }
  const position = positionOn(grid, pattern);
  const origin = gollyOrigin(grid);
  const corner = position
    ? { left: origin.left + position.x, top: origin.top + position.y }
    : centreFrame(pattern.frame, grid);
  if (grid.kind !== "plane") checkFit(pattern, grid, corner);
  return { grid, ...corner };
}

function positionOn(grid: Grid, { position }: Pattern): Position | null {
  if (!position || position.holdsOn === "any" || grid.kind === "plane") return position;
  return gridName(position.holdsOn) === gridName(grid) ? position : null;
}

function checkFit(pattern: Pattern, grid: BoundedGrid, corner: Corner): void {
  if (populationOf(pattern.cells) === 0) return;
  const { name, frame } = pattern;
  const { left, top, width, height } = boundsOf(pattern.cells);
  const [x, y] = [corner.left + left, corner.top + top];
  if (x >= 0 && y >= 0 && x + width <= grid.width && y + height <= grid.height) return;

  const fault = `${name}: the pattern of ${width}x${height} does not fit on ${gridName(grid)}`;
  const remedy = `Use a larger grid, or a bare "${grid.kind}" to take the pattern's size.`;
  if (width > grid.width || height > grid.height) throw new InputError(`${fault}. ${remedy}`);
  const position = positionOn(grid, pattern);
  const reason = position
    ? `where the file places it (Pos=${position.x},${position.y})`
    : `with its frame of ${frame.width}x${frame.height} centred`;
  throw new InputError(`${fault} ${reason}. ${remedy}`);
}
