import { type DecisionTree, decide } from "./decision-tree.js";
import { LIMITS } from "./limits.js";
import { InputError } from "./support/input-error.js";
import { quote } from "./support/messages.js";

/**
 * A rule says how a cell's next state follows from the cells around it.
 *
 * Only the engines, and the notations that read or spell a rule, ask for its `kind`. All other code
 * asks for a property: one of `RuleProperties`, or a function such as `hasB0` and `symmetriesOf`. Code
 * that has to read a table of 3x3 neighbourhoods takes a `Rule3x3`, or asks `is3x3` whether it has one.
 */
export type Rule = TwoStateRule | GenerationsRule | LargerThanLifeRule | TableRule;

/** The kinds of rule that have a `table`. */
export type Rule3x3 = TwoStateRule | GenerationsRule;

interface RuleProperties {
  /** The canonical spelling, which parses back to the same rule, or the name of a rule table. */
  readonly name: string;
  /** How many states a cell can have, from 2 to 256. State 0 is dead, and all others are live. */
  readonly states: number;
  /** How far a cell's neighbours lie from it at most, along either axis. */
  readonly reach: number;
  /** Whether the states above 1 are those of a dying cell, which counts up through them. */
  readonly fades: boolean;
  /** If a .rule file defines the rule: its text, without which the name means nothing. */
  readonly source?: TableSource;
  /** If a .rule file defines the rule: for each state, the colour that it gives, if any. */
  readonly colours?: readonly (Colour | null)[];
}

/** Any rule of two states on the 3x3 neighbourhood, whatever its notation. */
export interface TwoStateRule extends RuleProperties {
  readonly kind: "two-state";
  /**
   * The centre's next state for each of the 512 neighbourhoods. An index has one bit per cell, in
   * the order of MAP strings:
   *
   *     256 128  64
   *      32  16   8
   *       4   2   1
   */
  readonly table: Uint8Array;
}

/**
 * A rule of three or more states, in which only cells of state 1 count as neighbours. One of those
 * that does not survive counts up through the other states, and then goes to 0, whatever is around
 * it. Only a cell of state 0 can be born.
 */
export interface GenerationsRule extends RuleProperties {
  readonly kind: "generations";
  /** As with two states, with a bit for each cell of state 1. */
  readonly table: Uint8Array;
}

/** The counts from the first to the second, both included. */
export type CountRange = readonly [least: number, most: number];

/**
 * A Larger than Life or HROT rule. A cell's count is the sum, over the cells within reach and itself,
 * of the weight of each one's position times the weight of its state. Cells die as in Generations.
 */
export interface LargerThanLifeRule extends RuleProperties {
  readonly kind: "larger-than-life";
  /** A square of `2 * reach + 1` cells a side, row by row. */
  readonly weights: Int16Array;
  /** States past its end weigh 0. */
  readonly stateWeights: readonly number[];
  /** On a triangular lattice, a cell whose x + y is odd has the weights upside down. */
  readonly lattice: "square" | "hexagonal" | "triangular";
  readonly birth: readonly CountRange[];
  readonly survival: readonly CountRange[];
}

/** Red, green and blue, from 0 to 255. */
export type Colour = readonly [number, number, number];

/** A rule from the @TABLE or @TREE of a .rule file. Its name alone does not tell it from others. */
export interface TableRule extends RuleProperties {
  readonly kind: "table";
  readonly tree: DecisionTree;
  /** A hash of the tree. */
  readonly digest: string;
  readonly colours: readonly (Colour | null)[];
  readonly source: TableSource;
}

/** The lines of a .rule file that define its rule and its colours, without comments. */
export interface TableSource {
  readonly text: string;
}

export function isTable(rule: Rule): rule is TableRule {
  return rule.kind === "table";
}

/** Equal for equal rules, and different for different ones, even if those share a name. */
export function ruleKey(rule: Rule): string {
  return rule.kind === "table" ? `${rule.name} ${rule.digest}` : rule.name;
}

export function isWithin(count: number, ranges: readonly CountRange[]): boolean {
  return ranges.some(([least, most]) => count >= least && count <= most);
}

export function is3x3(rule: Rule): rule is Rule3x3 {
  return rule.kind === "two-state" || rule.kind === "generations";
}

/** Whether a pattern in this rule may stay a quadtree, which can hold more cells than a list. */
export function takesTrees(rule: Rule): boolean {
  return rule.kind === "two-state";
}

/** Whether the rule can run under random updates. */
export function takesChances(rule: Rule): boolean {
  return rule.kind === "two-state";
}

export function ruleOf(name: string, table: Uint8Array, states = 2): Rule3x3 {
  const fades = states > 2;
  return { kind: fades ? "generations" : "two-state", name, states, reach: 1, fades, table };
}

export function parseStateCount(text: string): number {
  const states = /^\d+$/.test(text) ? Number(text) : 0;
  if (states >= 2 && states <= LIMITS.states) return states;
  throw new InputError(`a rule has 2 to ${LIMITS.states} states, not ${quote(text)}.`);
}

export const CENTRE = 16;

/** The index bit of the cell `dx` to the right of the centre and `dy` below it. */
export function neighbourBit(dx: number, dy: number): number {
  return 1 << (4 - 3 * dy - dx);
}

export function countBits(word: number): number {
  const pairs = word - ((word >>> 1) & 0x55555555);
  const nibbles = (pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333);
  return Math.imul((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f, 0x01010101) >>> 24;
}

/** The rule in which only the number of live neighbours matters, out of eight. */
export function totalisticRule(birth: readonly number[], survival: readonly number[]): Rule3x3 {
  const digits = (counts: readonly number[]): string => [...new Set(counts)].sort().join("");
  const table = Uint8Array.from({ length: 512 }, (_, index) =>
    Number((index & CENTRE ? survival : birth).includes(countBits(index & ~CENTRE))),
  );
  return ruleOf(`B${digits(birth)}/S${digits(survival)}`, table);
}

export const LIFE: Rule3x3 = totalisticRule([3], [2, 3]);

/** Whether the rule has B0: empty space comes alive, so no pattern on the plane stays finite. */
export function hasB0(rule: Rule): boolean {
  if (rule.kind === "table") return decide(rule.tree, rule.states, () => 0) !== 0;
  return is3x3(rule) ? rule.table[0] === 1 : isWithin(uniformCount(rule, 0), rule.birth);
}

/** Whether space that is all alive stays so: S8, or its like in a smaller neighbourhood. */
export function staysFull(rule: Rule): boolean {
  if (rule.kind === "table") return decide(rule.tree, rule.states, () => 1) === 1;
  return is3x3(rule) ? rule.table[511] === 1 : isWithin(uniformCount(rule, 1), rule.survival);
}

/** The count of a cell where all cells have this state. */
function uniformCount({ weights, stateWeights }: LargerThanLifeRule, state: number): number {
  const weight = stateWeights[state]!;
  return weight && weight * weights.reduce((sum, each) => sum + each, 0);
}

/**
 * Whether apgsearch has codes for the rule's objects. Beyond the 3x3 neighbourhood it has them for
 * Moore's, up to range 5, or up to 7 with one range of counts each for birth and survival.
 */
export function hasCensus(rule: Rule): boolean {
  if (rule.kind !== "larger-than-life") return is3x3(rule) || !hasB0(rule);
  const { reach, weights, stateWeights, lattice, birth, survival } = rule;
  const longest = birth.length === 1 && survival.length === 1 ? 7 : 5;
  const countsState1 = stateWeights.every((weight, state) => weight === Number(state === 1));
  const isMoore = reach <= longest && lattice === "square" && weights.every((each) => each === 1);
  return isMoore && countsState1 && !hasB0(rule);
}

/** Whether the rule is Conway's Life, however it was spelled. */
export function isLife(rule: Rule): boolean {
  return rule.kind === "two-state" && rule.table.every((next, index) => next === LIFE.table[index]);
}
