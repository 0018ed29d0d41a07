import { LIMITS } from "../limits.js";
import { InputError } from "../support/input-error.js";

/** The places that the number of states may have, as in Golly's `345/2/4`, `B2/S345/C4` and `g4b2s345`. */
const SPELLINGS = [
  /^(?<before>[^/]*\/[^/]*)\/[cg]?(?<states>\d+)(?<after>[hv]?)$/,
  /^(?<before>b[^/]*s[^/]*)\/[cg]?(?<states>\d+)(?<after>[hv]?)$/,
  /^(?<before>)[cg](?<states>\d+)\/?(?<after>[bs].*)$/,
];

/** Splits lower-case notation into its number of states, by default 2, and the rest. */
export function splitStates(notation: string): { rest: string; states: number } {
  const parts = SPELLINGS.map((spelling) => spelling.exec(notation)?.groups).find(Boolean);
  if (!parts) return { rest: notation, states: 2 };
  return { rest: parts.before! + parts.after!, states: checkStates(parts.states!) };
}

export function checkStates(digits: string): number {
  const states = Number(digits);
  if (states >= 2 && states <= LIMITS.states) return states;
  throw new InputError(`a Generations rule has 3 to ${LIMITS.states} states, not ${digits}.`);
}
