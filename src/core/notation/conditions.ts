// Converts between the conditions of B/S notation and a rule's name and table.
import { CENTRE, countBits, type Rule3x3 } from "../rule.js";
import { letterAt, lettersOf } from "./hensel.js";
import { MOORE, NEIGHBOURHOODS, type Neighbourhood } from "./neighbourhoods.js";

/**
 * The arrangements of live neighbours that make the cell alive, as a bit for each of `lettersOf(count)`.
 * Entry `count` is for birth, and `SURVIVAL + count` for survival.
 */
export type Conditions = readonly number[];

export const SURVIVAL = 9;

/** The conditions with every arrangement of every count. */
export const WHOLE: Conditions = Array.from(
  { length: 2 * SURVIVAL },
  (_, entry) => 2 ** lettersOf(entry % SURVIVAL).length - 1,
);

/** For each index of a rule's table, the entry and the bit of the conditions that decide it. */
interface Lookup {
  readonly entries: Uint8Array;
  readonly bits: Uint8Array;
}

const lookups = new Map<Neighbourhood, Lookup>();

function lookupFor(neighbourhood: Neighbourhood): Lookup {
  const known = lookups.get(neighbourhood);
  if (known) return known;
  const entries = new Uint8Array(512).map(
    (_, index) => countBits(index & neighbourhood.mask) + (index & CENTRE ? SURVIVAL : 0),
  );
  // Only Moore's neighbourhood has letters. In the others a count has all its bits or none.
  const bits = entries.map((entry, index) =>
    neighbourhood === MOORE ? lettersOf(entry % SURVIVAL).indexOf(letterAt(index)) : 0,
  );
  lookups.set(neighbourhood, { entries, bits });
  return { entries, bits };
}

export function tabulate(conditions: Conditions, neighbourhood: Neighbourhood): Uint8Array {
  const { entries, bits } = lookupFor(neighbourhood);
  const table = new Uint8Array(512);
  for (let i = 0; i < 512; i++) table[i] = (conditions[entries[i]!]! >> bits[i]!) & 1;
  return table;
}

/** Returns null if B/S notation in this neighbourhood cannot express the rule. */
export function conditionsOf(
  { table }: Pick<Rule3x3, "table">,
  neighbourhood: Neighbourhood,
): Conditions | null {
  const { entries, bits } = lookupFor(neighbourhood);
  const conditions = WHOLE.map(() => 0);
  for (let i = 0; i < 512; i++) {
    if (table[i])
      conditions[entries[i]!]! |= neighbourhood === MOORE ? 1 << bits[i]! : WHOLE[entries[i]!]!;
  }
  const isSame = tabulate(conditions, neighbourhood).every((next, i) => next === table[i]);
  return isSame ? conditions : null;
}

/** Spells the rule as Golly does. */
export function nameOf(conditions: Conditions, { suffix }: Neighbourhood, states = 2): string {
  const [birth, survival] = [spellHalf(conditions, 0), spellHalf(conditions, SURVIVAL)];
  return states > 2 ? `${survival}/${birth}/${states}${suffix}` : `B${birth}/S${survival}${suffix}`;
}

/** Spells the table of a two-state rule: in B/S notation if that can express it, or else as a MAP. */
export function nameOfTable(table: Uint8Array): string {
  for (const neighbourhood of NEIGHBOURHOODS) {
    const conditions = conditionsOf({ table }, neighbourhood);
    if (conditions) return nameOf(conditions, neighbourhood);
  }
  const bytes = Buffer.alloc(table.length / 8);
  for (const [index, next] of table.entries()) bytes[index >> 3]! |= next << (7 - (index & 7));
  return `MAP${bytes.toString("base64").replaceAll("=", "")}`;
}

function spellHalf(conditions: Conditions, first: number): string {
  let text = "";
  for (let count = 0; count < SURVIVAL; count++) {
    const chosen = conditions[first + count]!;
    if (chosen !== 0) text += chosen === WHOLE[count] ? count : count + spellLetters(count, chosen);
  }
  return text;
}

/** Lists the letters that are present or, if that is shorter, a minus and those that are absent. */
function spellLetters(count: number, chosen: number): string {
  const present = lettersOf(count).filter((_, bit) => (chosen >> bit) & 1);
  const absent = lettersOf(count).filter((letter) => !present.includes(letter));
  return present.length > absent.length + 1 ? `-${absent.join("")}` : present.join("");
}
