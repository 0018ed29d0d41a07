// Analyses a single pattern on this thread, without an experiment or a result folder.
import { cellsOf, type Start } from "../core/cells.js";
import type { Setting } from "../core/setting.js";
import type { Census, Motion, RunLimits, RunResult, Spaceship, Verdict } from "../core/verdict.js";
import { velocityText } from "../core/verdict-text.js";
import type { RunOptions } from "./analyzer.js";
import { evaluate } from "./evaluate.js";
import { measureTraits, type Traits } from "./identification/traits.js";

export interface Subject extends Setting {
  readonly name: string;
  readonly cells: Start;
}

/** A census that is sorted by falling count, and then by apgcode. */
export type SortedCensus = readonly (readonly [apgcode: string, count: number])[];

/** Spaceships of one kind. */
export interface ShipCount {
  readonly apgcode: string;
  readonly velocity: string;
  readonly count: number;
}

export interface Analysis {
  readonly pattern: Subject;
  readonly result: RunResult;
  /** Null unless the census was asked for and the pattern settled. */
  readonly census: SortedCensus | null;
  /** Null unless the pattern is a collection whose common period is past the limit. */
  readonly collection: { readonly period: bigint; readonly census: SortedCensus | null } | null;
  /**
   * The ships of the pattern's or the collection's census, by falling count. Null without a census.
   */
  readonly spaceships: readonly ShipCount[] | null;
  /** The code of a pattern that is one object from the start. Null without a census. */
  readonly apgcode: string | null;
  readonly traits: Traits | null;
}

export function analyze(
  pattern: Subject,
  limits: RunLimits,
  options: RunOptions = { census: true },
): Analysis {
  const { rule, grid, chances, cells } = pattern;
  const result = evaluate(cells, { rule, grid, chances, limits, ...options });
  const census = sortedCensus(result.census);
  const collection = result.collection && {
    period: result.collection.period,
    census: sortedCensus(result.collection.census),
  };
  const counted = grid.kind === "plane" && (census ?? collection?.census);
  const spaceships = counted ? countShips(result.spaceships) : null;
  // Only the census can tell one still life or oscillator from several.
  const isSingle = !census || (census.length === 1 && census[0]![1] === 1);
  const motion = grid.kind === "plane" && isSingle ? motionOf(result.verdict) : null;
  const apgcode = (motion && census?.[0]?.[0]) ?? null;
  const traits = motion && measureTraits(rule, cellsOf(cells), motion, options.elapsed);
  return { pattern, result, census, collection, spaceships, apgcode, traits };
}

/** Gives the motion of a pattern that is only ash, or one ship, from generation 0. */
function motionOf(verdict: Verdict): Motion | null {
  if (!("ships" in verdict) || verdict.lifespan > 0) return null;
  const { period, ships } = verdict;
  if (verdict.outcome !== "moving") return ships === 0 ? { period, dx: 0, dy: 0 } : null;
  return ships === 1 ? { period, ...verdict.shift! } : null;
}

export function sortedCensus(census: Census | null): SortedCensus | null {
  return census && [...census].sort(([a, m], [b, n]) => n - m || (a < b ? -1 : 1));
}

/** Oversized ships of one period share a code, but need not share a velocity. */
function countShips(ships: readonly Spaceship[]): ShipCount[] {
  const kinds = new Map<string, ShipCount>();
  for (const { apgcode, motion } of ships) {
    const velocity = velocityText(motion)!;
    const key = `${apgcode} ${velocity}`;
    kinds.set(key, { apgcode, velocity, count: (kinds.get(key)?.count ?? 0) + 1 });
  }
  const entries = [...kinds].sort(([a, m], [b, n]) => n.count - m.count || (a < b ? -1 : 1));
  return entries.map(([, kind]) => kind);
}
