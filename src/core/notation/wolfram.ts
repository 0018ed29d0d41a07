import { CENTRE, type Rule, ruleOf } from "../rule.js";
import { InputError } from "../support/input-error.js";

/**
 * A one-dimensional rule as Golly runs it, with time going down: no cell dies, and one is born if
 * bit n of the rule's number is set, where n is the three cells above it read in binary.
 */
export function wolframRule(number: number): Rule {
  if (number > 254 || number % 2 === 1) {
    throw new InputError("a Wolfram rule takes an even number from 0 to 254, as in W110.");
  }
  const table = Uint8Array.from({ length: 512 }, (_, index) =>
    index & CENTRE ? 1 : (number >> (index >> 6)) & 1,
  );
  return ruleOf(`W${number}`, table);
}
