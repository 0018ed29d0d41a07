// Values against the generation.
import { rowsOf } from "../rows.js";
import type { Group } from "./design.js";
import type { Results } from "./results.js";

export interface CurvePoint {
  readonly x: number;
  readonly y: number;
  /** A range around `y`, if it has one. */
  readonly low?: number;
  readonly high?: number;
}

export type Curves = ReadonlyMap<Group, readonly CurvePoint[]>;

/** A span is at most this share of the distance from the first point, which suits a log axis too. */
const SPAN_SHARE = 1 / 150;

/** A curve of any length, kept as the lowest and highest points of short spans, so peaks survive. */
export class ThinnedCurve {
  readonly #spans: { readonly end: number; lowest: CurvePoint; highest: CurvePoint }[] = [];
  #first: number | undefined;
  #last: CurvePoint | undefined;

  /** Takes points from left to right. */
  add(point: CurvePoint): void {
    this.#first ??= point.x;
    this.#last = point;
    const span = this.#spans.at(-1);
    if (!span || point.x > span.end) {
      const end = point.x + (point.x - this.#first) * SPAN_SHARE;
      this.#spans.push({ end, lowest: point, highest: point });
    } else if (point.y < span.lowest.y) span.lowest = point;
    else if (point.y > span.highest.y) span.highest = point;
  }

  points(): CurvePoint[] {
    const points = new Set(this.#spans.flatMap(({ lowest, highest }) => [lowest, highest]));
    if (this.#last) points.add(this.#last);
    return [...points].sort((a, b) => a.x - b.x);
  }
}

/** Whether a chart of these conditions shows means rather than single runs. */
export function isAveraged(groups: readonly Group[]): boolean {
  return groups.some(({ runs }) => runs > 1);
}

/** The mean population with its range or, if each condition is one run, that run's population. */
export async function readPopulations(results: Results, groups: readonly Group[]): Promise<Curves> {
  if (groups.length === 0) return new Map();
  const curves = new Map(groups.map(({ condition }) => [condition, new ThinnedCurve()]));
  const last = Math.max(...curves.keys());
  if (isAveraged(groups)) {
    for await (const row of rowsOf(results, "series-summary")) {
      const { condition, generation: x, population_mean: y } = row;
      if (condition > last) break;
      if (y === null) continue;
      curves.get(condition)?.add({ x, y, low: row.population_min!, high: row.population_max! });
    }
  } else {
    for await (const { condition, generation, population } of rowsOf(results, "series")) {
      if (condition > last) break;
      curves.get(condition)?.add({ x: generation, y: population });
    }
  }
  return new Map(groups.map((group) => [group, curves.get(group.condition)!.points()]));
}
