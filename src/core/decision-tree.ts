import { createHash } from "node:crypto";
import { LIMITS } from "./limits.js";
import type { Offset } from "./rule-symmetries.js";
import { InputError } from "./support/input-error.js";
import { grouped } from "./support/messages.js";

/**
 * Finds a cell's next state by reading the cells around it one after another. The walk begins at
 * node 0 of the first level, and each cell's state chooses a node of the next level. The last level
 * gives the next state instead. No two nodes of a level are equal.
 */
export interface DecisionTree {
  /** The cell that each level reads, relative to the centre. */
  readonly cells: readonly Offset[];
  /** In each level, the entry for a node and a cell's state is at `node * states + state`. */
  readonly levels: readonly Int32Array[];
}

/** Follows the tree. `stateAt` gives the state of each cell that it reads. */
export function decide(
  { cells, levels }: DecisionTree,
  states: number,
  stateAt: (cell: Offset) => number,
): number {
  return levels.reduce((node, level, i) => level[node * states + stateAt(cells[i]!)]!, 0);
}

/** The product of two numbers below this prime is exact. */
const PRIME = 2 ** 26 - 5;
const ROUNDS = 4;

/**
 * A hash of what the tree decides if it reads its cells from other places, whatever its order of
 * reading. Comparing such trees node by node would mean reordering them, which can take very long.
 *
 * Each place and state gets a pseudorandom weight, and so does each result. The hash is the sum, over
 * all neighbourhoods, of the product of their weights. That is a polynomial of degree 10, so in each
 * round two different rules agree with a chance of at most 10 in `PRIME`. A place's weights add up
 * to 1, so a cell that makes no difference drops out.
 */
export function hashOfDecisions(
  { cells, levels }: DecisionTree,
  states: number,
  move: (cell: Offset) => Offset,
): string {
  const sums = Array.from({ length: ROUNDS }, (_, round) => {
    let values = pseudorandom(`${round} results`, states);
    for (let i = levels.length - 1; i >= 0; i--) {
      const { dx, dy } = move(cells[i]!);
      const weights = pseudorandom(`${round} ${dx} ${dy}`, states - 1);
      weights.push(weights.reduce((rest, weight) => (rest + PRIME - weight) % PRIME, 1));
      const [level, below] = [levels[i]!, values];
      values = Array.from({ length: level.length / states }, (_, node) =>
        weights.reduce(
          (sum, weight, state) => (sum + weight * below[level[node * states + state]!]!) % PRIME,
          0,
        ),
      );
    }
    return values[0]!;
  });
  return sums.join();
}

function pseudorandom(seed: string, count: number): number[] {
  const bytes = createHash("shake256", { outputLength: 4 * count })
    .update(seed)
    .digest();
  return Array.from({ length: count }, (_, i) => bytes.readUInt32BE(4 * i) % PRIME);
}

/** Builds a tree from the last level upwards, and merges equal nodes. */
export class TreeBuilder {
  /** For each level, the number of each node by its entries. */
  private readonly numbers: Map<string, number>[];
  private readonly entries: number[][];
  private size = 0;

  constructor(private readonly cells: readonly Offset[]) {
    this.numbers = cells.map(() => new Map());
    this.entries = cells.map(() => []);
  }

  /** Gives the number of the node that has these entries, one for each state. */
  node(level: number, entries: readonly number[]): number {
    const numbers = this.numbers[level]!;
    const key = entries.join();
    if (!numbers.has(key)) {
      this.size += entries.length;
      checkTreeSize(this.size);
      numbers.set(key, numbers.size);
      this.entries[level]!.push(...entries);
    }
    return numbers.get(key)!;
  }

  /** The first level must have exactly one node. */
  finish(): DecisionTree {
    return { cells: this.cells, levels: this.entries.map((level) => Int32Array.from(level)) };
  }
}

export function checkTreeSize(entries: number): void {
  if (entries <= LIMITS.treeEntries) return;
  throw new InputError(
    `the rule's tree is past the limit of ${grouped(LIMITS.treeEntries)} entries.`,
  );
}
