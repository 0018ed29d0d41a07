// Conditions with the same kind of start meet the same starts in the same order, so their lifespans
// can be subtracted run by run. Each is compared with the first condition that differs from it on one
// axis that is no part of the start, such as the rule or the grid.
import type { Axis } from "../../experiment/axes.js";
import { kindOf } from "../../experiment/starts.js";
import { Moments } from "../../store/tables/moments.js";
import { fieldOf, type Group, labelOf, levelsOf, phraseOf, type Sweep } from "./design.js";
import { type Estimate, estimateOfSums } from "./estimate.js";
import { MOST_RULES } from "./featured.js";
import { isRuleSpace } from "./space.js";

/** The most lifespans that are held, at four bytes each. Past that, only the first runs are paired. */
const MOST_HELD = 25_000_000;
const NO_LIFESPAN = -1;

export interface Pair {
  readonly factor: Axis;
  readonly group: Group;
  readonly baseline: Group;
  /** The number of starts that have a lifespan under both conditions. */
  readonly count: number;
  /** The lifespan minus the baseline's. It is null if either condition has unsettled runs. */
  readonly difference: Estimate | null;
}

/** The factors that leave the start as it is, and have few enough values to compare. */
export function pairedAxes(sweep: Sweep): Axis[] {
  const ofStarts = new Set(
    sweep.groups.flatMap(({ planned, folder }) =>
      Object.keys(kindOf(planned).fields(planned.start, folder.plan.patterns)),
    ),
  );
  return sweep.factors.filter(
    (axis) =>
      !ofStarts.has(axis.column) &&
      !(axis.column === "rule" && isRuleSpace(sweep)) &&
      levelsOf(sweep.groups, [axis]).length <= MOST_RULES,
  );
}

/** What both conditions of a pair have in common, of all that the experiment varies. */
export function sharedBy({ factors }: Sweep, { factor, group }: Pair): string {
  const others = factors.filter((other) => other !== factor);
  return labelOf(group, others);
}

/** "torus:8x8 minus box:8x8, initial density 0.3". */
export function pairLabel(sweep: Sweep, pair: Pair): string {
  const [{ factor, group, baseline }, shared] = [pair, sharedBy(sweep, pair)];
  return `${phraseOf(group, factor)} minus ${phraseOf(baseline, factor)}${shared && `, ${shared}`}`;
}

interface OpenPair extends Pick<Pair, "factor" | "group" | "baseline"> {
  readonly differences: Moments;
}

export class Pairing {
  readonly #pairs = new Map<Group, OpenPair[]>();
  readonly #lifespans = new Map<Group, Int32Array>();

  /** `axes` are all axes of the experiment, and `factors` those along which to pair. */
  constructor(groups: readonly Group[], axes: readonly Axis[], factors: readonly Axis[]) {
    const firsts = new Map<string, Group>();
    const baselines = new Set<Group>();
    for (const group of factors.length > 0 ? groups : []) {
      const pairs = factors.flatMap((factor) => {
        const others = axes.map((axis) => axis === factor || fieldOf(group, axis.column));
        // Each rule has collisions of its own, so their numbers do not match.
        const rule = group.planned.start.kind === "collisions" && group.rule;
        const key = JSON.stringify([group.folder.plan.seed, rule, others]);
        const baseline = firsts.get(key) ?? group;
        firsts.set(key, baseline);
        if (fieldOf(baseline, factor.column) === fieldOf(group, factor.column)) return [];
        baselines.add(baseline);
        return [{ factor, group, baseline, differences: new Moments(1) }];
      });
      if (pairs.length > 0) this.#pairs.set(group, pairs);
    }
    const each = Math.floor(MOST_HELD / baselines.size);
    for (const group of baselines) {
      this.#lifespans.set(group, new Int32Array(Math.min(group.runs, each)).fill(NO_LIFESPAN));
    }
  }

  /** Takes runs in their order. `index` counts from 0 within the condition. */
  add(group: Group, index: number, lifespan: number): void {
    const held = this.#lifespans.get(group);
    if (held && index < held.length) held[index] = lifespan;
    for (const { baseline, differences } of this.#pairs.get(group) ?? []) {
      const other = this.#lifespans.get(baseline)![index] ?? NO_LIFESPAN;
      if (other !== NO_LIFESPAN) differences.add(0, lifespan - other);
    }
  }

  pairs(): Pair[] {
    return [...this.#pairs.values()].flat().map(({ differences, ...pair }) => {
      const sums = differences.read(0);
      const complete = pair.group.unsettled + pair.baseline.unsettled === 0;
      const difference = complete ? estimateOfSums(sums, pair.group.sampled) : null;
      return { ...pair, count: sums.count, difference };
    });
  }
}

/** The pairs that have a difference, the largest first. */
export function bySize(pairs: readonly Pair[]): Pair[] {
  const size = (pair: Pair): number => Math.abs(pair.difference!.mean);
  return pairs.filter(({ difference }) => difference).sort((a, b) => size(b) - size(a));
}
