/**
 * Resolves the constraints that leave a choice, as when a part needs either of two others.
 *
 * The census must be the same wherever a pattern lies and however it is turned. The islands'
 * numbers and the order of the constraints depend on that, so nothing here may depend on them:
 * neither the choice among splits with equally many parts, nor the point at which a search gives
 * up. Every step takes either all or none of the candidates that it cannot tell apart.
 */
import { reportProgress } from "../../../core/support/progress.js";
import { DisjointSets } from "../../cells/disjoint-sets.js";
import { Constraint, Constraints } from "./constraints.js";

/** Ways to compare groups of islands that do not depend on their position or orientation. */
interface Ranking {
  weightOf(islands: readonly number[]): number;
  /** This is slower, and is used only if the weights are equal. */
  nameOf(islands: readonly number[]): string;
}

/** Constraints among some of the islands, which are renumbered from 0. */
interface Subproblem {
  readonly constraints: Constraints;
  /** For each number, the roots that it stands for. */
  readonly members: number[][];
}

/** A search gives up when the number of splits times the number of constraints passes this. */
const SEARCH_BUDGET = 200_000;

/**
 * Joins as few islands as the constraints allow. The joins that they force must have been made
 * already.
 */
export function resolveChoices(
  islands: DisjointSets,
  constraints: Constraints,
  ranking: Ranking,
): void {
  const join = (members: readonly number[]): void => {
    for (const member of members) islands.join(members[0]!, member);
  };
  const problems = divide(constraints, islands, dependentClasses(constraints, islands), (root) => [
    root,
  ]);
  for (let problem = problems.pop(); problem; problem = problems.pop()) {
    reportProgress("census", 0);
    const { constraints, members } = problem;
    const singles = DisjointSets.ofSingles(members.length);
    const finest = finestSplits(problem, ranking);
    const split = finest ? chooseSplit(finest, problem, ranking) : greedySplit(problem, ranking);
    if (finest || split.count === 1) {
      for (const group of groupsOf(split, problem)) join(group);
      continue;
    }
    // Each part of a greedy split is a smaller problem, which may be split further.
    for (const part of divide(constraints, singles, split, (root) => members[root]!)) {
      const forced = DisjointSets.ofSingles(part.members.length);
      part.constraints.enforce(forced);
      const groups = groupsOf(forced, part);
      const groupOf = new Map(forced.groups().map(([root], i) => [root!, groups[i]!]));
      for (const group of groups) join(group);
      const classes = dependentClasses(part.constraints, forced);
      for (const rest of divide(part.constraints, forced, classes, (root) => groupOf.get(root)!))
        problems.push(rest);
    }
  }
}

function groupsOf(split: DisjointSets, { members }: Subproblem): number[][] {
  return split.groups().map((group) => group.flatMap((number) => members[number]!));
}

/**
 * Groups the parts into classes that some choice might join. A choice in one class never affects
 * another.
 */
function dependentClasses(constraints: Constraints, parts: DisjointSets): DisjointSets {
  const classes = parts.clone();
  for (let before = -1; before !== classes.count; ) {
    before = classes.count;
    for (let entry = 0; entry < constraints.count; entry++) {
      const constraint = constraints.read(entry, parts);
      let atRisk = false;
      for (let i = 0; i < constraint.size; i++)
        atRisk ||= constraint.mayGiveBirth(sameClassAs(constraint, i, classes));
      for (let i = 1; i < constraint.size && atRisk; i++)
        classes.join(constraint.parts[0]!, constraint.parts[i]!);
    }
  }
  return classes;
}

/** Gives the subset of a constraint's parts that are in the same class as its i-th part. */
function sameClassAs({ parts, size }: Constraint, i: number, classes: DisjointSets): number {
  let sameClass = 0;
  for (let j = 0; j < size; j++)
    if (classes.root(parts[j]!) === classes.root(parts[i]!)) sameClass |= 1 << j;
  return sameClass;
}

/**
 * Makes a subproblem of each class that has constraints within it. No class may depend on another.
 */
function divide(
  constraints: Constraints,
  parts: DisjointSets,
  classes: DisjointSets,
  membersOf: (root: number) => number[],
): Subproblem[] {
  const problems = new Map<number, Subproblem>();
  const numbers = new Int32Array(parts.size).fill(-1);
  const within = new Constraint();
  for (let entry = 0; entry < constraints.count; entry++) {
    const constraint = constraints.read(entry, parts);
    for (let i = 0; i < constraint.size; i++) {
      const sameClass = sameClassAs(constraint, i, classes);
      if ((sameClass & -sameClass) !== 1 << i || !constraint.mayGiveBirth(sameClass)) continue;
      const root = classes.root(constraint.parts[i]!);
      const problem = problems.get(root) ?? { constraints: new Constraints(), members: [] };
      problems.set(root, problem);
      within.size = 0;
      for (let j = i; j < constraint.size; j++) {
        if (!(sameClass & (1 << j))) continue;
        const part = constraint.parts[j]!;
        if (numbers[part]! < 0) numbers[part] = problem.members.push(membersOf(part)) - 1;
        within.include(numbers[part]!, 1 << j);
      }
      within.computeBirths(constraint.birthSubsets);
      problem.constraints.add(within);
    }
  }
  return [...problems.values()];
}

/**
 * Gives all the splits that meet the constraints and have the most parts, or null if the search
 * takes too long.
 */
function finestSplits(
  { constraints, members }: Subproblem,
  ranking: Ranking,
): DisjointSets[] | null {
  if (constraints.count * members.length > SEARCH_BUDGET) return null;
  const singles = DisjointSets.ofSingles(members.length);
  const weights = Array.from({ length: constraints.count }, (_, entry) => {
    const { parts, size } = constraints.read(entry, singles);
    return ranking.weightOf([...parts.subarray(0, size)].flatMap((part) => members[part]!));
  });
  const byCount = Array.from({ length: members.length + 1 }, () => new Map<string, DisjointSets>());
  byCount[singles.count]!.set("", singles);
  let splitsLeft = SEARCH_BUDGET / (constraints.count + members.length);

  for (const splits of byCount.toReversed()) {
    const valid: DisjointSets[] = [];
    const open = [...splits.values()].map((split) => {
      const joins = nextJoins(constraints, split, weights);
      if (joins.length === 0) valid.push(split);
      return { split, joins };
    });
    if (valid.length > 0) return valid;
    for (const { split, joins } of open) {
      for (const [a, b] of joins) {
        if (--splitsLeft < 0) return null;
        const joined = split.clone();
        joined.join(a, b);
        constraints.enforce(joined);
        byCount[joined.count]!.set(joined.roots().join(), joined);
      }
    }
  }
  throw new Error("the constraints are not met even by a single part");
}

/**
 * Gives the joins that could fix the unmet constraints of least weight. Every valid split makes one
 * of them.
 */
function nextJoins(
  constraints: Constraints,
  split: DisjointSets,
  weights: readonly number[],
): [number, number][] {
  let joins: [number, number][] = [];
  let lightest = Infinity;
  for (let entry = 0; entry < constraints.count; entry++) {
    if (weights[entry]! > lightest) continue;
    const constraint = constraints.read(entry, split);
    if (constraint.isMet) continue;
    if (weights[entry]! < lightest) [joins, lightest] = [[], weights[entry]!];
    constraint.forEachFix((parent, partner) => joins.push([parent, partner]));
  }
  return joins;
}

/** Chooses the split with the most even weights, and of those the first by its parts' names. */
function chooseSplit(splits: DisjointSets[], problem: Subproblem, ranking: Ranking): DisjointSets {
  const byWeight = least(splits, (split) =>
    groupsOf(split, problem)
      .map((group) => ranking.weightOf(group))
      .sort((a, b) => b - a),
  );
  const names = new Map<string, string>();
  const nameOf = (group: number[]): string => {
    const key = group.join();
    if (!names.has(key)) names.set(key, ranking.nameOf(group));
    return names.get(key)!;
  };
  return least(byWeight, (split) => groupsOf(split, problem).map(nameOf).sort())[0]!;
}

/** Gives the items of lowest rank. Ranks are lists of one length, and are compared item by item. */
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
 * Meets the constraints greedily, in rounds. In each, a part that would give birth to a cell joins
 * the partner there that fixes the most constraints. Among equals it joins the lightest, or all of
 * them if they weigh the same.
 */
function greedySplit({ constraints, members }: Subproblem, ranking: Ranking): DisjointSets {
  const split = DisjointSets.ofSingles(members.length);
  const weights = members.map((islands) => ranking.weightOf(islands));
  const pairOf = (a: number, b: number): number => Math.min(a, b) * members.length + Math.max(a, b);
  for (;;) {
    const uses = new Map<number, number>();
    for (let entry = 0; entry < constraints.count; entry++) {
      constraints.read(entry, split).forEachFix((parent, partner) => {
        uses.set(pairOf(parent, partner), (uses.get(pairOf(parent, partner)) ?? 0) + 1);
      });
    }
    if (uses.size === 0) return split;
    const totals = weights.map(() => 0);
    for (const [number, weight] of weights.entries()) totals[split.root(number)]! += weight;
    const before = split.clone();
    for (let entry = 0; entry < constraints.count; entry++) {
      const fixes: [number, number][] = [];
      constraints.read(entry, before).forEachFix((a, b) => fixes.push([a, b]));
      const best = least(fixes, ([a, b]) => [-uses.get(pairOf(a, b))!, totals[b]!]);
      for (const [a, b] of best) split.join(a, b);
    }
    constraints.enforce(split);
    reportProgress("census", 0);
  }
}
