// An isotropic or totalistic rule as its notation sees it, with the way to its name and its table.
import { CENTRE, countBits, type Rule } from "../rule.js";
import { letterAt, lettersOf } from "./hensel.js";
import { MOORE, type Neighbourhood } from "./neighbourhoods.js";

/**
 * The arrangements of live neighbours that give life, as a bit for each of `lettersOf(count)`.
 * Entry `count` is for birth, and `SURVIVAL + count` for survival.
 */
export type Conditions = readonly number[];

export const SURVIVAL = 9;

/** The conditions under which every arrangement gives life. */
export const WHOLE: Conditions = Array.from(
  { length: 2 * SURVIVAL },
  (_, entry) => 2 ** lettersOf(entry % SURVIVAL).length - 1,
);

/** For each index of a table, its entry of the conditions and its bit there. */
interface Places {
  readonly entries: Uint8Array;
  readonly bits: Uint8Array;
}

const places = new Map<Neighbourhood, Places>();

function placesIn(neighbourhood: Neighbourhood): Places {
  const known = places.get(neighbourhood);
  if (known) return known;
  const entries = new Uint8Array(512).map(
    (_, index) => countBits(index & neighbourhood.mask) + (index & CENTRE ? SURVIVAL : 0),
  );
  // Only Moore's neighbourhood has letters. In the others a count is whole or absent.
  const bits = entries.map((entry, index) =>
    neighbourhood === MOORE ? lettersOf(entry % SURVIVAL).indexOf(letterAt(index)) : 0,
  );
  places.set(neighbourhood, { entries, bits });
  return { entries, bits };
}

export function tabulate(conditions: Conditions, neighbourhood: Neighbourhood): Uint8Array {
  const { entries, bits } = placesIn(neighbourhood);
  const table = new Uint8Array(512);
  for (let i = 0; i < 512; i++) table[i] = (conditions[entries[i]!]! >> bits[i]!) & 1;
  return table;
}

/** Null if the rule tells apart what this neighbourhood's notation does not. */
export function conditionsOf({ table }: Rule, neighbourhood: Neighbourhood): Conditions | null {
  const { entries, bits } = placesIn(neighbourhood);
  const conditions = WHOLE.map(() => 0);
  for (let i = 0; i < 512; i++) {
    if (table[i])
      conditions[entries[i]!]! |= neighbourhood === MOORE ? 1 << bits[i]! : WHOLE[entries[i]!]!;
  }
  const isSame = tabulate(conditions, neighbourhood).every((next, i) => next === table[i]);
  return isSame ? conditions : null;
}

/** Golly's spelling. */
export function nameOf(conditions: Conditions, { suffix }: Neighbourhood, states = 2): string {
  const [birth, survival] = [spellHalf(conditions, 0), spellHalf(conditions, SURVIVAL)];
  return states > 2 ? `${survival}/${birth}/${states}${suffix}` : `B${birth}/S${survival}${suffix}`;
}

function spellHalf(conditions: Conditions, first: number): string {
  let text = "";
  for (let count = 0; count < SURVIVAL; count++) {
    const chosen = conditions[first + count]!;
    if (chosen !== 0) text += chosen === WHOLE[count] ? count : count + spellLetters(count, chosen);
  }
  return text;
}

/** The letters present, or a minus and those absent if they are the clear minority. */
function spellLetters(count: number, chosen: number): string {
  const present = lettersOf(count).filter((_, bit) => (chosen >> bit) & 1);
  const absent = lettersOf(count).filter((letter) => !present.includes(letter));
  return present.length > absent.length + 1 ? `-${absent.join("")}` : present.join("");
}
