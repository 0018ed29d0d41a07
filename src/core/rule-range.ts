/**
 * The rules between two rules: those with all of `min`'s transitions and none beyond `max`'s.
 *
 * The transitions that `max` has and `min` lacks are free. They stand in the order B0 to B8, then
 * S0 to S8, a count's letters in alphabetical order, and rule number i has the k-th if bit k of i
 * is set. That order and the way of sampling never change; docs/reference/definitions.md states
 * them.
 */
import { hash } from "node:crypto";
import { LIMITS } from "./limits.js";
import { type Conditions, conditionsOf, nameOf, SURVIVAL, WHOLE } from "./notation/conditions.js";
import { lettersOf } from "./notation/hensel.js";
import { MOORE, NEIGHBOURHOODS, type Neighbourhood } from "./notation/neighbourhoods.js";
import { countBits, is3x3, type Rule } from "./rule.js";
import { symmetriesOf } from "./rule-symmetries.js";
import { InputError } from "./support/input-error.js";
import { counted, grouped } from "./support/messages.js";

/** A birth or survival at one count of neighbours, with all its letters or with one. */
interface Transition {
  /** Its index in `Conditions`: the count, plus `SURVIVAL` for a survival. */
  readonly entry: number;
  /** A bit for each of its letters. */
  readonly letters: number;
}

export class RuleRange {
  readonly count: bigint;
  private readonly least: Conditions;
  private readonly free: readonly Transition[];
  private readonly neighbourhood: Neighbourhood;

  constructor(
    private readonly min: Rule,
    private readonly max: Rule,
  ) {
    if (min.states !== max.states) {
      throw new InputError(
        `min has ${min.states} states and max ${max.states}. Both must have the same number.`,
      );
    }
    const { neighbourhood, least, most } = commonNotation(min, max);
    const isTotalistic = [least, most].every((end) =>
      end.every((letters, entry) => letters === 0 || letters === WHOLE[entry]),
    );
    const all = transitionsIn(neighbourhood, isTotalistic);
    const has = (end: Conditions, { entry, letters }: Transition): boolean =>
      (end[entry]! & letters) !== 0;
    const beyond = all.find((each) => has(least, each) && !has(most, each));
    if (beyond) {
      throw new InputError(
        `no rule lies between ${min.name} and ${max.name}, since min has ${spell(beyond)} and ` +
          "max does not. Give max every transition of min.",
      );
    }
    this.least = least;
    this.neighbourhood = neighbourhood;
    this.free = all.filter((each) => has(most, each) && !has(least, each));
    this.count = 1n << BigInt(this.free.length);
  }

  /** The canonical name of every rule, from `min` to `max`. */
  names(): string[] {
    if (this.count > LIMITS.rules) {
      throw new InputError(
        `${this.size()}, and the limit is ${grouped(LIMITS.rules)}. ` +
          "To draw some of them by the seed, add sample: 1000.",
      );
    }
    return Array.from({ length: Number(this.count) }, (_, i) => this.nameWith((k) => (i >> k) & 1));
  }

  /** The start of a Fisher-Yates shuffle, so a larger sample begins with the smaller. */
  sample(size: number, seed: string): string[] {
    if (size > this.count) {
      throw new InputError(`${this.size()}, too few for a sample of ${grouped(size)}.`);
    }
    if (size > LIMITS.rules) {
      throw new InputError(`a sample is at most ${grouped(LIMITS.rules)} rules.`);
    }
    const moved = new Map<bigint, bigint>();
    return Array.from({ length: size }, (_, draw) => {
      const first = BigInt(draw);
      const other =
        first + (BigInt(`0x${hash("sha256", `${seed}_rule_${draw}`)}`) % (this.count - first));
      const bits = (moved.get(other) ?? other).toString(2);
      moved.set(other, moved.get(first) ?? first);
      return this.nameWith((k) => Number(bits[bits.length - 1 - k] === "1"));
    });
  }

  private nameWith(bit: (k: number) => number): string {
    const conditions = this.least.slice();
    this.free.forEach(({ entry, letters }, k) => {
      conditions[entry]! |= letters * bit(k);
    });
    return nameOf(conditions, this.neighbourhood, this.min.states);
  }

  private size(): string {
    const { length } = this.free;
    const rules = length > 40 ? `2^${length} rules` : counted(Number(this.count), "rule", grouped);
    return `the range from ${this.min.name} to ${this.max.name} holds ${rules}`;
  }
}

/** Langton's parameter: the share of the 512 neighbourhoods of 3x3 cells that give a live cell. */
export function lambda(rule: Rule): number | null {
  if (!is3x3(rule)) return null;
  const { table } = rule;
  let live = 0;
  for (let i = 0; i < table.length; i++) live += table[i]!;
  return live / table.length;
}

/** Whether the rule is the same when turned or mirrored. */
export function isIsotropic(rule: Rule): boolean {
  if (is3x3(rule)) return conditionsOf(rule, MOORE) !== null;
  const { hexagonal, transforms } = symmetriesOf(rule);
  return !hexagonal && transforms.length === 8;
}

function commonNotation(
  min: Rule,
  max: Rule,
): { neighbourhood: Neighbourhood; least: Conditions; most: Conditions } {
  const named = NEIGHBOURHOODS.find(
    ({ suffix }) =>
      suffix && [min, max].every(({ name }) => name.endsWith(suffix) && !name.startsWith("MAP")),
  );
  const neighbourhood = named ?? MOORE;
  const [least, most] = [min, max].map((end) => {
    if (!is3x3(end)) {
      throw new InputError(
        `rule ${end.name} cannot be the end of a range, which holds rules of the 3x3 neighbourhood. ` +
          "List the rules instead.",
      );
    }
    const conditions = conditionsOf(end, neighbourhood);
    if (conditions) return conditions;
    throw new InputError(
      `rule ${end.name} is not isotropic. The ends of a range must both be so, or both hexagonal.`,
    );
  }) as [Conditions, Conditions];
  return { neighbourhood, least, most };
}

function transitionsIn({ mask }: Neighbourhood, isTotalistic: boolean): Transition[] {
  return WHOLE.flatMap((whole, entry) => {
    if (entry % SURVIVAL > countBits(mask)) return [];
    if (isTotalistic) return [{ entry, letters: whole }];
    return lettersOf(entry % SURVIVAL).map((_, bit) => ({ entry, letters: 1 << bit }));
  });
}

function spell({ entry, letters }: Transition): string {
  const count = entry % SURVIVAL;
  const letter = letters === WHOLE[entry] ? "" : lettersOf(count)[Math.log2(letters)];
  return `${entry < SURVIVAL ? "B" : "S"}${count}${letter}`;
}
