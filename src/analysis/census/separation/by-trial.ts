/**
 * Splits a periodic pattern in a rule of any reach, by running its parts alone.
 *
 * Live cells within the rule's reach of each other, in one generation or from one to the next, belong
 * to one island. A set of islands is a part if it evolves alone as it does among the others.
 */
import {
  type Cells,
  filterCells,
  forEachStretch,
  populationOf,
  translate,
} from "../../../core/cells.js";
import type { Setting } from "../../../core/setting.js";
import type { Motion } from "../../../core/verdict.js";
import { createEngine, createPlaneEngine } from "../../../engines/create-engine.js";
import type { Engine } from "../../../engines/engine.js";
import { CellIndex } from "../../cells/cell-index.js";
import { joinCells } from "../../cells/clusters.js";
import { DisjointSets } from "../../cells/disjoint-sets.js";
import { Envelope } from "../../cells/envelope.js";
import { type Placed, placedOf } from "../../cells/shape.js";

/** Every set of islands is tried if there are no more than this. */
const MOST_ISLANDS = 12;

const envelope = new Envelope();

interface Island {
  readonly cells: Cells;
  /** In each phase of the whole pattern. */
  readonly populations: readonly number[];
}

/** The island of each live cell of one phase. */
interface Labels {
  readonly index: CellIndex;
  readonly islands: number[];
}

export class TrialSeparator {
  private readonly whole: Engine;
  private readonly part: Engine;

  constructor(private readonly setting: Setting) {
    const create = (): Engine =>
      setting.grid.kind === "plane" ? createPlaneEngine(setting.rule) : createEngine(setting);
    this.whole = create();
    this.part = create();
  }

  /** Gives as many parts as possible. A pattern of one part is given as it is. */
  partsOf(pattern: Placed, motion: Motion): Placed[] {
    const cells = pattern.shape.cells(pattern.left, pattern.top);
    const islands = this.islandsOf(cells, motion);
    if (islands.length <= 1) return [pattern];
    const isPart = (some: readonly Island[]): boolean => this.isPart(some, cells, motion.period);
    const parts = islands.every((island) => isPart([island]))
      ? islands.map((island) => [island])
      : islands.length <= MOST_ISLANDS
        ? finestPartition(islands, isPart)
        : [islands];
    if (parts.length === 1) return [pattern];
    return parts.map((part) => placedOf(joinCells(part.map(({ cells }) => cells))));
  }

  /** Gives no islands if there is only one. */
  private islandsOf(first: Cells, { period, dx, dy }: Motion): Island[] {
    const { whole } = this;
    const sets = DisjointSets.ofSingles(0);
    const start = this.label(first, null, sets);
    const populations = Array.from({ length: sets.size }, (): number[] => []);
    let [cells, labels] = [first, start];
    whole.load(first);
    for (let phase = 0; phase < period && sets.count > 1; phase++) {
      for (const history of populations) history.push(0);
      forEachLabel(cells, labels, (island) => populations[island]![phase]!++);
      whole.advance(1);
      const next = whole.cells();
      labels = this.label(joinCells([cells, next]), { cells, labels }, sets);
      cells = next;
    }
    if (sets.count <= 1) return [];
    forEachLabel(translate(first, dx, dy), labels, (island, x, y) =>
      sets.join(island, islandAt(start, x - dx, y - dy)),
    );
    return sets.groups().map((group) => ({
      cells: filterCells(first, (x, y) => sets.root(islandAt(start, x, y)) === group[0]),
      populations: populations[0]!.map((_, phase) =>
        group.reduce((sum, island) => sum + populations[island]![phase]!, 0),
      ),
    }));
  }

  /** Labels each group of connected cells with a new island, or joins the earlier ones in it. */
  private label(
    cells: Cells,
    earlier: { cells: Cells; labels: Labels } | null,
    sets: DisjointSets,
  ): Labels {
    const labels: Labels = { index: new CellIndex(), islands: [] };
    forEachStretch(cells, envelope.addFirst);
    envelope.takeClusters(this.setting.grid, this.setting.rule.reach, ({ shape, left, top }) => {
      const group = labels.islands.length;
      const add = (x: number, y: number): void => {
        labels.islands[labels.index.add(x, y)] = group;
      };
      shape.forEachCell(add, left, top);
    });
    const islandOf = new Map<number, number>();
    if (earlier) {
      forEachLabel(earlier.cells, earlier.labels, (island, x, y) => {
        const group = islandAt(labels, x, y);
        sets.join(island, islandOf.get(group) ?? island);
        islandOf.set(group, island);
      });
    } else for (const group of new Set(labels.islands)) islandOf.set(group, sets.add());
    return { index: labels.index, islands: labels.islands.map((group) => islandOf.get(group)!) };
  }

  /**
   * A cell within reach of an island belongs to it in the next generation. So the islands evolve as
   * they do in the whole if they keep their populations there, and all their cells are found there.
   */
  private isPart(islands: readonly Island[], all: Cells, period: number): boolean {
    const { whole, part } = this;
    whole.load(all);
    part.load(joinCells(islands.map(({ cells }) => cells)));
    for (let generation = 1; generation <= period; generation++) {
      part.advance(1);
      const expected = islands.reduce(
        (sum, each) => sum + each.populations[generation % period]!,
        0,
      );
      if (part.population !== expected) return false;
      whole.advance(1);
      if (!includes(whole.cells(), part.cells())) return false;
    }
    return true;
  }
}

function islandAt({ index, islands }: Labels, x: number, y: number): number {
  return islands[index.find(x, y)]!;
}

function forEachLabel(
  { xy }: Cells,
  labels: Labels,
  visit: (island: number, x: number, y: number) => void,
): void {
  for (let i = 0; i < xy.length; i += 2)
    visit(islandAt(labels, xy[i]!, xy[i + 1]!), xy[i]!, xy[i + 1]!);
}

/** Whether every cell of `some` is among `all`, in the same state. */
function includes(all: Cells, some: Cells): boolean {
  const index = CellIndex.of(all);
  for (let i = 0; i < populationOf(some); i++) {
    const found = index.find(some.xy[2 * i]!, some.xy[2 * i + 1]!);
    if (found < 0 || (all.states?.[found] ?? 1) !== (some.states?.[i] ?? 1)) return false;
  }
  return true;
}

/** Splits the islands, which are a part together, into the most parts. A set has a bit for each. */
function finestPartition(
  islands: readonly Island[],
  isPart: (some: readonly Island[]) => boolean,
): Island[][] {
  const all = 2 ** islands.length - 1;
  const membersOf = (set: number): Island[] => islands.filter((_, i) => (set >> i) & 1);
  const finest: (number[] | undefined)[] = [[]];
  const parts: number[] = [];
  for (let set = 1; set <= all; set++) {
    for (const part of parts) {
      const rest = (part & set) === part && finest[set ^ part];
      if (rest && rest.length >= (finest[set]?.length ?? 0)) finest[set] = [part, ...rest];
    }
    // A set that can be split need not be tried whole.
    if (finest[set] || (set < all && !isPart(membersOf(set)))) continue;
    parts.push(set);
    finest[set] = [set];
  }
  return finest[all]!.map(membersOf);
}
