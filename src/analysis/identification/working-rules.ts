import { nameOf, SURVIVAL, WHOLE } from "../../core/notation/conditions.js";
import { letterAt, lettersOf } from "../../core/notation/hensel.js";
import { MOORE } from "../../core/notation/neighbourhoods.js";
import { CENTRE, countBits, type Rule3x3 } from "../../core/rule.js";

/** The names of the first and last rule of a range of isotropic rules. */
export interface WorkingRules {
  readonly min: string;
  readonly max: string;
}

/**
 * Gives the isotropic rules that agree with this one on every neighbourhood that was `seen`. It is
 * null if there are none, because the rule treats two rotations or reflections of one neighbourhood
 * differently.
 */
export function workingRules({ table }: Rule3x3, seen: Uint8Array): WorkingRules | null {
  const needed = WHOLE.map(() => 0);
  const allowed = [...WHOLE];
  for (let index = 0; index < table.length; index++) {
    if (!seen[index]) continue;
    const count = countBits(index & ~CENTRE);
    const entry = count + (index & CENTRE ? SURVIVAL : 0);
    const letter = 1 << lettersOf(count).indexOf(letterAt(index));
    if (table[index]) needed[entry]! |= letter;
    else allowed[entry]! &= ~letter;
  }
  if (needed.some((letters, entry) => letters & ~allowed[entry]!)) return null;
  return { min: nameOf(needed, MOORE), max: nameOf(allowed, MOORE) };
}
