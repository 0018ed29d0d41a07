// Golly's three notations for Larger than Life and its generalization, HROT.
import {
  CENTRE,
  type CountRange,
  isWithin,
  type LargerThanLifeRule,
  parseStateCount,
  type Rule,
  ruleOf,
} from "../rule.js";
import { InputError } from "../support/input-error.js";
import { conditionsOf, nameOf } from "./conditions.js";
import { NEIGHBOURHOODS } from "./neighbourhoods.js";
import { parseWideNeighbourhood } from "./wide-neighbourhoods.js";

const TERM = String.raw`\d+(?:(?:-|\.\.)\d+)?`;
const LIST = `(?:${TERM}(?:,${TERM})*)?`;
/** The old notation and the new, and any mixture of the two. */
const LETTERED = new RegExp(
  String.raw`^R(?<range>\d+),C(?<states>\d+)(?:,M(?<middle>[01]))?` +
    `,S(?<survival>${LIST}),B(?<birth>${LIST})(?:,N(?<shape>.*)|,)?$`,
);
/** Kellie Evans' five numbers. */
const NUMBERED = /^(\d+),(\d+),(\d+),(\d+),(\d+)$/;
/** The spelling of apgsearch and Catagolue. */
const CATAGOLUE = /^(?:G(\d+))?R(\d+)B(\d+)T(\d+)S(\d+)T(\d+)$/;

/** Whether the text, in lower case, is meant as one of these notations. */
export function looksLargerThanLife(notation: string): boolean {
  return /^r\d+(,|$)|^(g\d+)?r\d+b|^\d+(,\d+){4}$/.test(notation);
}

/** The text has no spaces. A rule that needs only the 3x3 neighbourhood becomes an ordinary one. */
export function parseLargerThanLife(notation: string): Rule {
  const parts = LETTERED.exec(
    notation
      .toUpperCase()
      .replace(NUMBERED, "R$1,C0,M1,S$4..$5,B$2..$3")
      .replace(CATAGOLUE, "R$2,C0$1,M1,S$5..$6,B$3..$4"),
  )?.groups;
  if (!parts) {
    throw new InputError(
      "write a Larger than Life rule as R5,C0,M1,S34..58,B34..45,NM or as R5,C2,S33-57,B34-45.",
    );
  }
  const range = Number(parts.range);
  const states = Number(parts.states) < 2 ? 2 : parseStateCount(parts.states!);
  const shape = parts.shape ?? "M";
  const neighbourhood = parseWideNeighbourhood(shape, range, states);

  // As in Golly, M1 adds 1 to the count of a live cell, except with NW.
  const { weights, stateWeights } = neighbourhood;
  const middle = Number(parts.middle ?? 0);
  const isWeighted = shape.startsWith("W");
  const centre = uncountedCentre(shape);
  const total = Math.max(...stateWeights) * weights.reduce((sum, w) => sum + Math.max(0, w), 0);
  const most = total - centre;
  const birth = parseCounts("B", parts.birth!, most + middle, most, 0);
  const survival = parseCounts("S", parts.survival!, most + middle, most, isWeighted ? 0 : middle);
  const rule: LargerThanLifeRule = {
    kind: "larger-than-life",
    name: spell({ range, states, shape, birth, survival, most }),
    states,
    fades: states > 2,
    ...neighbourhood,
    birth,
    survival: shifted(survival, centre),
  };
  return asOrdinary(rule) ?? rule;
}

/** The rule of two states in the same neighbourhood, in which `lives` says if a cell is live next. */
export function withCounts(
  { name, weights }: LargerThanLifeRule,
  lives: (state: 0 | 1, count: number) => boolean,
): Rule {
  const { range, shape = "M" } = LETTERED.exec(name)!.groups!;
  const own = weights[weights.length >> 1]!;
  const others = weights.reduce((sum, weight) => sum + weight, -own);
  const list = (state: 0 | 1): string => {
    const terms: string[] = [];
    const [least, less] = [state * own, state * uncountedCentre(shape)];
    for (let first = least, count = least; count <= least + others; count++) {
      if (!lives(state, count)) first = count + 1;
      else if (count === least + others || !lives(state, count + 1))
        terms.push(`${first - less}-${count - less}`);
    }
    return terms.join();
  };
  return parseLargerThanLife(`R${range},C2,S${list(1)},B${list(0)},N${shape}`);
}

/** The counts of a `LargerThanLifeRule` include the centre. The new notation's do so only in NW and NG. */
function uncountedCentre(shape: string): number {
  return shape.startsWith("W") || shape === "G" ? 0 : 1;
}

/**
 * Reads a list of counts up to `highest`, and takes `less` off each. The ranges that it gives are in
 * order and apart, and leave out the counts that are not possible.
 */
function parseCounts(
  letter: string,
  text: string,
  highest: number,
  possible: number,
  less: number,
): CountRange[] {
  const typed = text.match(/[^,]+/g) ?? [];
  const ranges = typed.map((term): CountRange => {
    const [least, most = least] = term.split(/-|\.\./).map(Number) as [number, number?];
    if (least > most)
      throw new InputError(`${letter}${term} runs backwards. Put the lower count first.`);
    if (most > highest) {
      throw new InputError(`a count in this neighbourhood is at most ${highest}, not ${most}.`);
    }
    return [Math.max(0, least - less), Math.min(possible, most - less)];
  });
  const joined: [number, number][] = [];
  for (const [least, most] of ranges.sort(([a], [b]) => a - b)) {
    const last = joined.at(-1);
    if (last && least <= last[1] + 1) last[1] = Math.max(last[1], most);
    else if (least <= most) joined.push([least, most]);
  }
  return joined;
}

function shifted(ranges: readonly CountRange[], by: number): CountRange[] {
  return ranges.map(([least, most]) => [least + by, most + by]);
}

/** A rule in the terms of the new notation. */
interface Terms extends Pick<LargerThanLifeRule, "states" | "birth" | "survival"> {
  readonly range: number;
  readonly shape: string;
  /** The highest possible count. */
  readonly most: number;
}

/** Uses the old notation if that can express the rule, because every version of Golly reads it. */
function spell({ range, states, shape, birth, survival, most }: Terms): string {
  if (birth.length === 1 && survival.length === 1) {
    const middle = shape.startsWith("W") ? 0 : 1;
    // By custom, "or more" ends at the size of the whole neighbourhood, for birth too.
    const b = `${birth[0]![0]}..${birth[0]![1] === most ? most + middle : birth[0]![1]}`;
    const s = shifted(survival, middle)[0]!.join("..");
    return `R${range},C${states > 2 ? states : 0},M${middle},S${s},B${b},N${shape}`;
  }
  const [s, b] = [survival, birth].map((ranges) =>
    ranges.map(([first, last]) => (first === last ? first : `${first}-${last}`)).join(),
  );
  return `R${range},C${states},S${s},B${b}${shape === "M" ? "" : `,N${shape}`}`;
}

/** Null unless a table of 3x3 neighbourhoods can hold the rule. */
function asOrdinary(rule: LargerThanLifeRule): Rule | null {
  const { name, states, reach, weights, stateWeights, lattice } = rule;
  const [dead, live, ...dying] = stateWeights as [number, number, ...number[]];
  if (reach > 1 || lattice === "triangular" || dying.some((weight) => weight !== dead)) return null;
  const table = Uint8Array.from({ length: 512 }, (_, index) => {
    const count = weights.reduce((sum, w, i) => sum + w * (index & (256 >> i) ? live : dead), 0);
    return Number(isWithin(count, index & CENTRE ? rule.survival : rule.birth));
  });
  const ordinary = ruleOf(name, table, states);
  for (const neighbourhood of NEIGHBOURHOODS.toSorted((a, b) => a.mask - b.mask)) {
    const conditions = conditionsOf(ordinary, neighbourhood);
    if (conditions) return { ...ordinary, name: nameOf(conditions, neighbourhood, states) };
  }
  return ordinary;
}
