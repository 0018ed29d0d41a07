/**
 * What a Generations rule adds to its two-state circuit, on any grid.
 *
 * A cell of state 1 is firing, and one of a higher state is dying. A dying cell's age is its state
 * less one, and every other cell's is 0. Ages are kept in binary, a layer of bits for each digit,
 * so that a whole vector of cells counts up at once.
 */

import type { Rule3x3 } from "../../core/rule.js";
import type { Wire } from "../kernels/circuit.js";
import { op, type Procedure } from "../kernels/code.js";

export function ageLayers(rule: Rule3x3): number {
  return 32 - Math.clz32(rule.states - 2);
}

export function union(wires: readonly Wire[]): Wire {
  return wires.reduce((a, b) => op("v128.or", a, b));
}

export interface Aged {
  readonly firing: Wire;
  readonly ages: readonly Wire[];
}

/** The next generation. `fires` is what the circuit makes of the firing cells alone. */
export function age(code: Procedure, rule: Rule3x3, now: Aged, fires: Wire): Aged & { live: Wire } {
  const ages = now.ages.map((layer) => code.wire(layer));
  const oldest = rule.states - 2;
  const dying = code.wire(union(ages));
  // No age is above the oldest, so only that has all of its digits.
  const expiring = code.wire(
    ages.filter((_, digit) => (oldest >> digit) & 1).reduce((a, b) => op("v128.and", a, b)),
  );
  const counting = code.wire(op("v128.or", dying, op("v128.andnot", now.firing, fires)));
  let carry = counting;
  const older = ages.map((layer, digit) => {
    const sum = op("v128.xor", layer, carry);
    carry = code.wire(op("v128.and", layer, carry));
    return code.wire(((oldest + 1) >> digit) & 1 ? op("v128.andnot", sum, expiring) : sum);
  });
  const firing = code.wire(op("v128.andnot", fires, dying));
  const live = code.wire(op("v128.or", firing, op("v128.andnot", counting, expiring)));
  return { firing, ages: older, live };
}
