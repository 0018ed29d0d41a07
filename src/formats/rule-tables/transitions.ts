/**
 * Turns a list of transitions, of which the first that matches applies, into a decision tree.
 *
 * A node of the tree stands for the transitions that still match after the cells read so far, each
 * with the inputs that it has left. Reading the next cell drops some and shortens the others. Many
 * paths lead to the same list, whose subtree is built only once.
 */
import { type DecisionTree, TreeBuilder } from "../../core/decision-tree.js";
import { LIMITS } from "../../core/limits.js";
import type { Offset } from "../../core/rule-symmetries.js";
import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";

/** Making a remainder takes about as long as so many steps. */
const STEPS_PER_REMAINDER = 25;

/** What is left of a transition. Equal remainders are the same object. */
interface Remainder {
  readonly id: number;
  /** For each cell yet to be read, the number of the set of states that it may have. */
  readonly inputs: readonly number[];
  readonly output: number;
  readonly matchesAll: boolean;
  /** For each input that the next cell may match, its states and what is left afterwards. */
  choices: (readonly [states: readonly number[], rest: Remainder])[] | null;
  /** The last list to which it was added. */
  list: readonly Remainder[] | null;
}

export class Transitions {
  private readonly sets: (readonly number[])[] = [];
  private readonly setNumbers = new Map<string, number>();
  private readonly remainders = new Map<string, Remainder>();
  private readonly all: Remainder[] = [];
  private readonly nodes: Map<string, number>[];
  private readonly builder: TreeBuilder;
  private steps = 0;

  /** The centre is the first of `cells`. With `permutes`, the others match in any order. */
  constructor(
    private readonly states: number,
    private readonly cells: readonly Offset[],
    private readonly permutes: boolean,
  ) {
    this.nodes = cells.map(() => new Map());
    this.builder = new TreeBuilder(cells);
  }

  /** Gives the number by which `add` knows a set of states. */
  setOf(states: readonly number[]): number {
    const set = [...new Set(states)].sort((a, b) => a - b);
    const key = set.join();
    if (!this.setNumbers.has(key)) this.setNumbers.set(key, this.sets.push(set) - 1);
    return this.setNumbers.get(key)!;
  }

  add([centre, ...neighbours]: readonly number[], output: number): void {
    if (this.permutes) neighbours.sort((a, b) => a - b);
    this.all.push(this.remainderOf([centre!, ...neighbours], output));
  }

  toTree(): DecisionTree {
    // A cell that no transition matches keeps its state.
    const everyState = Array.from({ length: this.states }, (_, state) => state);
    const anyNeighbours = Array<number>(this.cells.length - 1).fill(this.setOf(everyState));
    for (const state of everyState) this.add([this.setOf([state]), ...anyNeighbours], state);
    this.nodeOf(0, this.all);
    return this.builder.finish();
  }

  private nodeOf(level: number, list: readonly Remainder[]): number {
    if (level === this.cells.length) return list[0]!.output;
    const key = list.map(({ id }) => id).join();
    let node = this.nodes[level]!.get(key);
    if (node === undefined) {
      const entries = this.split(list).map((rest) => this.nodeOf(level + 1, rest));
      node = this.builder.node(level, entries);
      this.nodes[level]!.set(key, node);
    }
    return node;
  }

  /** Gives what is left of the list for each state of the next cell. */
  private split(list: readonly Remainder[]): Remainder[][] {
    const byState = Array.from({ length: this.states }, (): Remainder[] => []);
    for (const remainder of list) {
      remainder.choices ??= this.choicesOf(remainder);
      for (const [states, rest] of remainder.choices) {
        this.spend(states.length);
        for (const state of states) byState[state]!.push(rest);
      }
    }
    return byState.map(withoutUnreachable);
  }

  private choicesOf({ inputs, output }: Remainder): Remainder["choices"] & object {
    const isUnordered = this.permutes && inputs.length < this.cells.length;
    return [...new Set(isUnordered ? inputs : inputs.slice(0, 1))].map((set) => [
      this.sets[set]!,
      this.remainderOf(inputs.toSpliced(inputs.indexOf(set), 1), output),
    ]);
  }

  private remainderOf(inputs: readonly number[], output: number): Remainder {
    this.spend(STEPS_PER_REMAINDER);
    const { remainders } = this;
    const key = `${inputs}>${output}`;
    if (!remainders.has(key)) {
      const matchesAll = inputs.every((set) => this.sets[set]!.length === this.states);
      const id = remainders.size;
      remainders.set(key, { id, inputs, output, matchesAll, choices: null, list: null });
    }
    return remainders.get(key)!;
  }

  private spend(steps: number): void {
    this.steps += steps;
    if (this.steps <= LIMITS.tableSteps) return;
    throw new InputError(
      `the table is past the limit of ${grouped(LIMITS.tableSteps)} steps to turn it into a tree. ` +
        "Use fewer transitions or smaller variables, or give the rule as a @TREE.",
    );
  }
}

/** Drops repeats, and whatever follows a remainder that always matches. */
function withoutUnreachable(list: readonly Remainder[]): Remainder[] {
  const kept: Remainder[] = [];
  for (const remainder of list) {
    if (remainder.list !== kept) kept.push(remainder);
    remainder.list = kept;
    if (!remainder.matchesAll) continue;
    // Those just before it make no difference if they have its output.
    while (kept.at(-2)?.output === remainder.output) kept.splice(-2, 1);
    break;
  }
  return kept;
}
