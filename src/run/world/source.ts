// Turns a script's source, once checked and copied, into a placed pattern. Any thread can do this.
import {
  boundsOf,
  type Cells,
  forEachCell,
  populationOf,
  translate,
  withoutRepeats,
} from "../../core/cells.js";
import { type BoundedGrid, type Grid, gridName, PLANE } from "../../core/grid.js";
import type { Size } from "../../core/notation/parse-grid.js";
import { barePattern, type Pattern } from "../../core/pattern.js";
import { type TypedSetting, typedGrid } from "../../core/placement.js";
import { ruleKey } from "../../core/rule.js";
import { needsGeneration } from "../../core/rule-background.js";
import type { Setting } from "../../core/setting.js";
import { InputError } from "../../core/support/input-error.js";
import { DEFAULT_LIMITS } from "../../core/verdict.js";
import { parsePattern } from "../../formats/read.js";
import { readInline } from "../../formats/sources/inline.js";
import { parseOptionsFor, place } from "../../formats/sources/placed.js";
import { readSoup } from "../../formats/sources/soups.js";
import { type AnalysisOptions, limitsOf, type WorldData } from "./analysis.js";

export type SourceData =
  | { readonly kind: "soup" | "inline"; readonly reference: string }
  | { readonly kind: "text"; readonly name: string; readonly text: string }
  | { readonly kind: "pattern"; readonly pattern: Pattern }
  /** The list may have a cell twice. */
  | { readonly kind: "cells"; readonly name: string; readonly cells: Cells }
  | ({ readonly kind: "rows"; readonly name: string; readonly cells: Cells } & Size)
  | ({ readonly kind: "world" } & WorldData);

/** The options of `analyzePattern`, with the rule and the grid parsed. */
export interface ParsedOptions extends AnalysisOptions {
  readonly typed: TypedSetting;
  readonly margin: number;
  /** Those about the rule. */
  readonly warnings: readonly string[];
}

export function patternOf(source: SourceData, typed: TypedSetting): Pattern {
  switch (source.kind) {
    case "soup":
      return readSoup(source.reference);
    case "inline":
      return readInline(source.reference, parseOptionsFor(typed));
    case "text":
      return parsePattern(source.text, source.name, parseOptionsFor(typed));
    case "pattern":
      return source.pattern;
    case "rows":
      return barePattern(source.name, source.cells, source);
    case "cells": {
      const grid = typedGrid(typed) ?? PLANE;
      return patternOn("fit" in grid ? PLANE : grid, source.name, distinct(source.cells));
    }
    case "world": {
      const { name, setting, warnings } = source.origin;
      const { rule, grid } = setting;
      return { ...patternOn(grid, name, source.cells), rule, grid, warnings };
    }
  }
}

/**
 * Places a source. A World also gives its limits. In its own setting it keeps its generation, on
 * which random updates and a flashing background depend.
 */
export function placeSource(source: SourceData, options: ParsedOptions): WorldData {
  const { typed, margin } = options;
  const { name, rule, grid, cells, warnings } = place(patternOf(source, typed), typed, margin);
  const world = source.kind === "world" ? source : undefined;
  const continued = world && continuesIn({ rule, grid }, world) ? world : undefined;
  const origin = {
    name,
    setting: continued?.origin.setting ?? { rule, grid },
    id: world?.origin.id,
    limits: limitsOf(options, world?.origin.limits ?? DEFAULT_LIMITS),
    census: options.census ?? world?.origin.census,
    warnings: [...new Set([...options.warnings, ...warnings])],
  };
  return { origin, cells, generation: continued?.generation ?? 0 };
}

/** Whether this is the world's own rule and grid. Refuses a grid on which its cells would be wrong. */
function continuesIn({ rule, grid }: Setting, { origin, generation }: WorldData): boolean {
  const own = origin.setting;
  if (ruleKey(rule) !== ruleKey(own.rule)) return false;
  if (gridName(grid) === gridName(own.grid)) return true;
  if (!needsGeneration(own, generation)) return false;
  throw new InputError(
    `${origin.name}: in an odd generation of ${rule.name} the plane's background is alive, and the ` +
      "world lists its dead cells. Step it once more before moving it to a bounded grid.",
  );
}

/** A pattern whose cells keep their coordinates when it is placed on this grid. */
function patternOn(grid: Grid, name: string, cells: Cells): Pattern {
  if (grid.kind === "plane") {
    const frame = boundsOf(cells);
    return {
      ...barePattern(name, translate(cells, -frame.left, -frame.top), frame),
      position: { x: frame.left, y: frame.top, holdsOn: PLANE },
    };
  }
  forEachCell(cells, (x, y) => checkInside(name, grid, x, y));
  return barePattern(name, cells, grid);
}

export function isInside({ width, height }: Size, x: number, y: number): boolean {
  return x >= 0 && x < width && y >= 0 && y < height;
}

export function checkInside(name: string, grid: BoundedGrid, x: number, y: number): void {
  if (isInside(grid, x, y)) return;
  throw new InputError(
    `${name}: (${x}, ${y}) is outside ${gridName(grid)}, ` +
      `whose cells are (0, 0) to (${grid.width - 1}, ${grid.height - 1}).`,
  );
}

function distinct(cells: Cells): Cells {
  const once = withoutRepeats(cells);
  if (!cells.states || populationOf(once) === populationOf(cells)) return once;
  throw new InputError("cells has states, and lists a cell twice. List each cell once.");
}
