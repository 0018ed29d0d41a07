/**
 * Meets the demands that leave a choice, such as a part that needs either of two others.
 *
 * The islands' numbers tell only where they lie, so nothing here may depend on them, nor on the order
 * of the demands: not the choice among equally fine splits, and not even when a search gives up.
 * Every step takes all of the candidates that it cannot tell apart, or none.
 */
import { reportProgress } from "../../core/support/progress.js";
import { DisjointSets } from "../disjoint-sets.js";
import { Crowd, Demands } from "./demands.js";

/** What tells groups of islands apart, wherever and however they lie. */
interface Scales {
  weightOf(islands: readonly number[]): number;
  /** Slower, and asked only where the weights tie. */
  nameOf(islands: readonly number[]): string;
}

/** Demands among some islands, which are numbered from 0 here. */
interface Knot {
  readonly demands: Demands;
  /** For each number, the roots that it stands for. */
  readonly members: number[][];
}

/** A search gives up past this many splits times demands. */
const SEARCH_BUDGET = 200_000;

/** Joins as few of the islands as the demands allow. What they force must have been joined. */
export function untie(islands: DisjointSets, demands: Demands, scales: Scales): void {
  const join = (members: readonly number[]): void => {
    for (const member of members) islands.join(members[0]!, member);
  };
  const knots = divide(demands, islands, entangled(demands, islands), (root) => [root]);
  for (let knot = knots.pop(); knot; knot = knots.pop()) {
    reportProgress("census", 0);
    const { demands, members } = knot;
    const singles = DisjointSets.ofSingles(members.length);
    const finest = finestSplits(knot, scales);
    const split = finest ? firstOf(finest, knot, scales) : roughSplit(knot, scales);
    if (finest || split.count === 1) {
      for (const group of groupsOf(split, knot)) join(group);
      continue;
    }
    // Each part of a rough split is a smaller problem, which may come apart further.
    for (const part of divide(demands, singles, split, (root) => members[root]!)) {
      const forced = DisjointSets.ofSingles(part.members.length);
      part.demands.enforce(forced);
      const groups = groupsOf(forced, part);
      const groupOf = new Map(forced.groups().map(([root], i) => [root!, groups[i]!]));
      for (const group of groups) join(group);
      const classes = entangled(part.demands, forced);
      for (const rest of divide(part.demands, forced, classes, (root) => groupOf.get(root)!))
        knots.push(rest);
    }
  }
}

function groupsOf(split: DisjointSets, { members }: Knot): number[][] {
  return split.groups().map((group) => group.flatMap((number) => members[number]!));
}

/** The classes of parts that some choice might join. No choice in one matters to another. */
function entangled(demands: Demands, parts: DisjointSets): DisjointSets {
  const classes = parts.clone();
  for (let before = -1; before !== classes.count; ) {
    before = classes.count;
    for (let entry = 0; entry < demands.count; entry++) {
      const crowd = demands.read(entry, parts);
      let atRisk = false;
      for (let i = 0; i < crowd.size; i++) atRisk ||= crowd.mayBear(kinOf(crowd, i, classes));
      for (let i = 1; i < crowd.size && atRisk; i++) classes.join(crowd.parts[0]!, crowd.parts[i]!);
    }
  }
  return classes;
}

/** The subset of a crowd that is in the same class as its i-th part. */
function kinOf({ parts, size }: Crowd, i: number, classes: DisjointSets): number {
  let kin = 0;
  for (let j = 0; j < size; j++)
    if (classes.root(parts[j]!) === classes.root(parts[i]!)) kin |= 1 << j;
  return kin;
}

/** The demands within each class that has any. A class must be able to do without the others. */
function divide(
  demands: Demands,
  parts: DisjointSets,
  classes: DisjointSets,
  membersOf: (root: number) => number[],
): Knot[] {
  const knots = new Map<number, Knot>();
  const numbers = new Int32Array(parts.size).fill(-1);
  const within = new Crowd();
  for (let entry = 0; entry < demands.count; entry++) {
    const crowd = demands.read(entry, parts);
    for (let i = 0; i < crowd.size; i++) {
      const kin = kinOf(crowd, i, classes);
      if ((kin & -kin) !== 1 << i || !crowd.mayBear(kin)) continue;
      const root = classes.root(crowd.parts[i]!);
      const knot = knots.get(root) ?? { demands: new Demands(), members: [] };
      knots.set(root, knot);
      within.size = 0;
      for (let j = i; j < crowd.size; j++) {
        if (!(kin & (1 << j))) continue;
        const part = crowd.parts[j]!;
        if (numbers[part]! < 0) numbers[part] = knot.members.push(membersOf(part)) - 1;
        within.include(numbers[part]!, 1 << j);
      }
      within.judge(crowd.bearing);
      knot.demands.add(within);
    }
  }
  return [...knots.values()];
}

/** All the splits with the most parts that meet the demands; null if the search is too long. */
function finestSplits({ demands, members }: Knot, scales: Scales): DisjointSets[] | null {
  if (demands.count * members.length > SEARCH_BUDGET) return null;
  const singles = DisjointSets.ofSingles(members.length);
  const weights = Array.from({ length: demands.count }, (_, entry) => {
    const { parts, size } = demands.read(entry, singles);
    return scales.weightOf([...parts.subarray(0, size)].flatMap((part) => members[part]!));
  });
  const byCount = Array.from({ length: members.length + 1 }, () => new Map<string, DisjointSets>());
  byCount[singles.count]!.set("", singles);
  let splitsLeft = SEARCH_BUDGET / (demands.count + members.length);

  for (const splits of byCount.toReversed()) {
    const valid: DisjointSets[] = [];
    const open = [...splits.values()].map((split) => {
      const joins = nextJoins(demands, split, weights);
      if (joins.length === 0) valid.push(split);
      return { split, joins };
    });
    if (valid.length > 0) return valid;
    for (const { split, joins } of open) {
      for (const [a, b] of joins) {
        if (--splitsLeft < 0) return null;
        const joined = split.clone();
        joined.join(a, b);
        demands.enforce(joined);
        byCount[joined.count]!.set(joined.roots().join(), joined);
      }
    }
  }
  throw new Error("a knot does not hold even in one piece");
}

/** Any split that meets the demands makes one of these joins: those for the lightest unmet ones. */
function nextJoins(
  demands: Demands,
  split: DisjointSets,
  weights: readonly number[],
): [number, number][] {
  let joins: [number, number][] = [];
  let lightest = Infinity;
  for (let entry = 0; entry < demands.count; entry++) {
    if (weights[entry]! > lightest) continue;
    const crowd = demands.read(entry, split);
    if (crowd.isMet) continue;
    if (weights[entry]! < lightest) [joins, lightest] = [[], weights[entry]!];
    crowd.forEachRemedy((bearer, partner) => joins.push([bearer, partner]));
  }
  return joins;
}

/** The most even split by weight, and of those the first by its parts' names. */
function firstOf(splits: DisjointSets[], knot: Knot, scales: Scales): DisjointSets {
  const byWeight = least(splits, (split) =>
    groupsOf(split, knot)
      .map((group) => scales.weightOf(group))
      .sort((a, b) => b - a),
  );
  const names = new Map<string, string>();
  const nameOf = (group: number[]): string => {
    const key = group.join();
    if (!names.has(key)) names.set(key, scales.nameOf(group));
    return names.get(key)!;
  };
  return least(byWeight, (split) => groupsOf(split, knot).map(nameOf).sort())[0]!;
}

/** The items whose ranks come first. Ranks are lists of one length. */
function least<T>(items: readonly T[], rankOf: (item: T) => readonly (number | string)[]): T[] {
  if (items.length === 1) return [...items];
  let best: T[] = [];
  let bestRank: readonly (number | string)[] = [];
  for (const item of items) {
    const rank = rankOf(item);
    const at = rank.findIndex((value, i) => value !== bestRank[i]);
    if (at < 0) best.push(item);
    else if (best.length === 0 || rank[at]! < bestRank[at]!) [best, bestRank] = [[item], rank];
  }
  return best;
}

/**
 * Meets the demands in rounds. In each, a part that would bear a cell takes the partner there that
 * it could use in the most places, then the lightest, and all of them if they still tie.
 */
function roughSplit({ demands, members }: Knot, scales: Scales): DisjointSets {
  const split = DisjointSets.ofSingles(members.length);
  const weights = members.map((islands) => scales.weightOf(islands));
  const pairOf = (a: number, b: number): number => Math.min(a, b) * members.length + Math.max(a, b);
  for (;;) {
    const uses = new Map<number, number>();
    for (let entry = 0; entry < demands.count; entry++) {
      demands.read(entry, split).forEachRemedy((bearer, partner) => {
        uses.set(pairOf(bearer, partner), (uses.get(pairOf(bearer, partner)) ?? 0) + 1);
      });
    }
    if (uses.size === 0) return split;
    const totals = weights.map(() => 0);
    for (const [number, weight] of weights.entries()) totals[split.root(number)]! += weight;
    const before = split.clone();
    for (let entry = 0; entry < demands.count; entry++) {
      const remedies: [number, number][] = [];
      demands.read(entry, before).forEachRemedy((a, b) => remedies.push([a, b]));
      const best = least(remedies, ([a, b]) => [-uses.get(pairOf(a, b))!, totals[b]!]);
      for (const [a, b] of best) split.join(a, b);
    }
    demands.enforce(split);
    reportProgress("census", 0);
  }
}
