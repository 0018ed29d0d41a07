/**
 * A rule on the 3x3 neighbourhood. Whatever its notation, it is a table from the 512
 * neighbourhoods to the centre's next state. A neighbourhood's index has one bit per cell, in the
 * order of MAP strings:
 *
 *     256 128  64
 *      32  16   8
 *       4   2   1
 */
export interface Rule {
  /** The canonical spelling, which parses back to the same table. */
  readonly name: string;
  readonly table: Uint8Array;
  /**
   * Only a Generations rule has this, from 3 to 256. Its table sees the cells of state 1 alone. One
   * of those that does not survive counts up through the other states, and then to 0, whatever is
   * around it. Only a cell of state 0 can be born.
   */
  readonly states?: number;
}

export function stateCount(rule: Rule): number {
  return rule.states ?? 2;
}

/** A rule of any number of states. */
export function ruleOf(name: string, table: Uint8Array, states: number): Rule {
  return states > 2 ? { name, table, states } : { name, table };
}

export function isGenerations(rule: Rule): boolean {
  return rule.states !== undefined;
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
export function totalisticRule(birth: readonly number[], survival: readonly number[]): Rule {
  const digits = (counts: readonly number[]): string => [...new Set(counts)].sort().join("");
  const table = Uint8Array.from({ length: 512 }, (_, index) =>
    Number((index & CENTRE ? survival : birth).includes(countBits(index & ~CENTRE))),
  );
  return { name: `B${digits(birth)}/S${digits(survival)}`, table };
}

export const LIFE: Rule = totalisticRule([3], [2, 3]);

/** Whether the rule has B0: empty space comes alive, so no pattern on the plane stays finite. */
export function hasB0(rule: Rule): boolean {
  return rule.table[0] === 1;
}
