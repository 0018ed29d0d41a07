// A start that is one given pattern, and the form in which a plan holds its cells.

import {
  boundsOf,
  type Cells,
  cellsOf,
  populationOf,
  type Rectangle,
  translate,
} from "../../core/cells.js";
import { hasListableCells, type Pattern } from "../../core/pattern.js";
import { type Rule, ruleKey } from "../../core/rule.js";
import { remembering } from "../../core/support/remembering.js";
import { Tree } from "../../core/tree/tree.js";
import { decodeMacrocell } from "../../formats/macrocell.js";
import { decodeRleBody } from "../../formats/rle-body.js";
import { nodeLines } from "../../formats/write-macrocell.js";
import { encodeRleBody } from "../../formats/write-rle.js";
import type { PlannedPattern } from "../plan.js";
import type { Patterns, StartKind } from "./kind.js";

export interface PatternStart {
  readonly kind: "pattern";
  /** An index into the plan's patterns. */
  readonly pattern: number;
  /** The position on the grid of the top left corner of the pattern's cells. */
  readonly left: number;
  readonly top: number;
  /**
   * On the plane, the pattern with its dead borders. Only the measure `damage` uses it, and a folder
   * of an earlier format has it only then.
   */
  readonly frame?: Rectangle;
}

export const pattern: StartKind<PatternStart> = {
  heading: "Patterns",
  seeded: false,
  isSample: true,
  fields: (start, patterns) => ({ pattern: patterns[start.pattern]!.name }),
  count: (_, hasRandomUpdates) => (hasRandomUpdates ? null : 1),
  mostCells: (start, patterns) => populationOf(plannedCells(patterns[start.pattern]!)),
  make: (start, patterns) =>
    translate(plannedCells(patterns[start.pattern]!), start.left, start.top),
  name: (start, patterns) => patterns[start.pattern]!.name,
};

/** Dead borders are left out, so that the same cells give the same plan from any format. */
export function plannedPattern(pattern: Pattern): PlannedPattern {
  const { name, cells } = pattern;
  if (cells instanceof Tree && !hasListableCells(pattern)) {
    return { name, macrocell: [...nodeLines(cells)].join("") };
  }
  const { left, top } = boundsOf(cells);
  return { name, rle: encodeRleBody(translate(cellsOf(cells), -left, -top)) };
}

// Only the latest is cached: a pattern's conditions follow each other, and it may be very large.
const listOf = remembering(1, (rle): Cells => decodeRleBody(rle));
const treeOf = remembering(1, (macrocell): Cells | Tree => decodeMacrocell(macrocell));

/** The cells, with the top left corner of their bounding box at (0, 0). */
export function plannedCells(pattern: PlannedPattern): Cells | Tree {
  return "rle" in pattern ? listOf(pattern.rle) : treeOf(pattern.macrocell);
}

const MOST_CACHED_STARTS = 8;

/**
 * Caches slow work on a start that is made of several patterns. Each task brings a worker a new copy
 * of the start, so a start that is not the latest is looked up by its content.
 */
export function cachedByContent<S extends { readonly patterns: readonly number[] }, T>(
  compute: (start: S, patterns: readonly PlannedPattern[], rule: Rule) => T,
): (start: S, patterns: Patterns, rule: Rule) => T {
  const slotOf = remembering(MOST_CACHED_STARTS, (): { value?: T } => ({}));
  let latest: { start: S; rule: Rule; value: T } | undefined;
  return (start, all, rule) => {
    if (latest?.start !== start || latest.rule !== rule) {
      const patterns = start.patterns.map((index) => all[index]!);
      const slot = slotOf(JSON.stringify([start, patterns, ruleKey(rule)]));
      slot.value ??= compute(start, patterns, rule);
      latest = { start, rule, value: slot.value };
    }
    return latest.value;
  };
}
