/**
 * Splits a periodic pattern into the most parts that each evolve alone just as they do together.
 *
 * Live cells that touch, within a generation or from one to the next, form an island, which is never
 * split. Islands can need each other in one way only: a dead cell between them stays dead, but
 * would be born if it saw just some of them. Each such cell is a constraint on the partition.
 */
import type { Universe } from "../engine/universe.js";
import type { Cells } from "../life/cells.js";
import type { Grid } from "../life/grid.js";
import { CENTRE, neighbourBit, type Rule } from "../life/rule.js";
import { modulo } from "./arithmetic.js";
import { CellIndex } from "./cell-index.js";
import { pickCells } from "./clusters.js";
import { DisjointSets } from "./disjoint-sets.js";
import type { Offset } from "./symmetry.js";

/** After `period` generations the cells are back, moved by (dx, dy). */
export interface Orbit {
  readonly period: number;
  readonly dx: number;
  readonly dy: number;
}

export interface Habitat {
  readonly rule: Rule;
  readonly grid: Grid;
  readonly neighbourhood: readonly Offset[];
  /** A universe of that rule and grid, free to be overwritten. */
  readonly universe: Universe;
}

/** What one cell sees: for each island or part around it, the neighbourhood bits that it fills. */
type View = Map<number, number>;

/** After this many choices between equally forced joins, the first that fits is taken. */
const CHOICES = 200;

export function separate(cells: Cells, orbit: Orbit, habitat: Habitat): Cells[] {
  const first = CellIndex.of(cells);
  const islands = DisjointSets.ofSingles(first.size);
  const constraints = new Map<string, View>();
  let frame = first;
  /** For each cell of the frame, a cell of the first frame in the same island. */
  let ancestors = Array.from({ length: first.size }, (_, cell) => cell);

  habitat.universe.load(cells);
  for (let phase = 0; phase < orbit.period && islands.count > 1; phase++) {
    const { seers, views } = viewsOf(frame, ancestors, habitat);
    habitat.universe.advance(1);
    frame = CellIndex.of(habitat.universe.cells());
    ancestors = [];
    for (const [seer, view] of views.entries()) {
      const [ancestor] = view.keys();
      const next = frame.find(seers.x(seer), seers.y(seer));
      if (next >= 0) ancestors[next] = ancestor!;
      if (next >= 0 || [...view.values()].some((bits) => bits & CENTRE)) {
        for (const other of view.keys()) islands.join(ancestor!, other);
      }
    }
    for (const view of views) {
      const byIsland = regroup(view, islands);
      if (byIsland.size > 1) constraints.set([...byIsland].join(), byIsland);
    }
  }
  if (islands.count <= 1) return [cells];

  for (const [cell, ancestor] of ancestors.entries()) {
    islands.join(ancestor, first.find(frame.x(cell) - orbit.dx, frame.y(cell) - orbit.dy));
  }
  const parts = finestPartition(islands, [...constraints.values()], habitat.rule, {
    choices: CHOICES,
  });
  return parts.groups().map((members) => pickCells(first, members));
}

/** Every cell that sees a live one, and what it sees. */
function viewsOf(
  frame: CellIndex,
  ancestors: readonly number[],
  { grid, neighbourhood }: Habitat,
): { seers: CellIndex; views: View[] } {
  const seers = new CellIndex();
  const views: View[] = [];
  for (const [cell, ancestor] of ancestors.entries()) {
    for (const [dx, dy] of neighbourhood) {
      let [x, y] = [frame.x(cell) - dx, frame.y(cell) - dy];
      if (grid.kind === "torus") [x, y] = [modulo(x, grid.width), modulo(y, grid.height)];
      if (grid.kind === "box" && (x < 0 || y < 0 || x >= grid.width || y >= grid.height)) continue;
      const seer = seers.add(x, y);
      const view: View = views[seer] ?? new Map();
      views[seer] = view.set(ancestor, (view.get(ancestor) ?? 0) | neighbourBit(dx, dy));
    }
  }
  return { seers, views };
}

function regroup(view: View, sets: DisjointSets): View {
  const grouped: View = new Map();
  for (const [member, bits] of view) {
    const root = sets.root(member);
    grouped.set(root, (grouped.get(root) ?? 0) | bits);
  }
  return grouped;
}

/** Joins parts until none would bear a cell alone; where there is a choice, tries each way. */
function finestPartition(
  parts: DisjointSets,
  constraints: readonly View[],
  rule: Rule,
  budget: { choices: number },
): DisjointSets {
  let choice: { bearer: number; partners: number[] } | null = null;
  for (let before = -1; before !== parts.count; ) {
    before = parts.count;
    choice = null;
    for (const constraint of constraints) {
      const view = regroup(constraint, parts);
      const bearer = [...view].find(([, bits]) => rule.table[bits])?.[0];
      if (bearer === undefined) continue;
      const partners = [...view.keys()].filter((part) => part !== bearer);
      if (partners.length === 1 || budget.choices <= 0) parts.join(bearer, partners[0]!);
      else choice ??= { bearer, partners };
    }
  }
  if (choice === null) return parts;
  budget.choices--;
  const { bearer, partners } = choice;
  const outcomes = partners.map((partner) => {
    const joined = parts.clone();
    joined.join(bearer, partner);
    return finestPartition(joined, constraints, rule, budget);
  });
  return outcomes.reduce((best, outcome) => (outcome.count > best.count ? outcome : best));
}
