import { CENTRE, countBits, neighbourBit } from "../rule.js";
import { compassOffsets } from "./neighbourhoods.js";

/**
 * Alan Hensel's notation gives a letter to each way of arranging a number of live neighbours, up to
 * rotation and reflection. Here is one arrangement of each, by compass points. Five to seven
 * neighbours take the letter of the arrangement of dead neighbours. Zero and eight have no letter.
 */
const ARRANGEMENTS: readonly Readonly<Record<string, string>>[] = [
  { "": "" },
  { c: "NE", e: "N" },
  { a: "N NE", c: "NE SE", e: "N E", i: "N S", k: "N SE", n: "NE SW" },
  {
    a: "N NE E",
    c: "NE SE SW",
    e: "N E S",
    i: "NW N NE",
    j: "N NE W",
    k: "N E SW",
    n: "N NE SE",
    q: "N NE SW",
    r: "N NE S",
    y: "N SE SW",
  },
  {
    a: "N NE E SE",
    c: "NE SE SW NW",
    e: "N E S W",
    i: "N NE SE S",
    j: "N NE S W",
    k: "N NE SE W",
    n: "NW N NE SE",
    q: "N NE E SW",
    r: "N NE E S",
    t: "NW N NE S",
    w: "N NE SW W",
    y: "N NE SE SW",
    z: "N NE S SW",
  },
];

const LETTERS = ARRANGEMENTS.map(Object.keys);

/** The letters that may follow a count, in canonical order. For 0 and 8 it is the empty letter. */
export function lettersOf(count: number): readonly string[] {
  return LETTERS[Math.min(count, 8 - count)]!;
}

let letterByNeighbours: Map<number, string> | undefined;

/** The letter of the arrangement of live neighbours in a table index. */
export function letterAt(index: number): string {
  letterByNeighbours ??= new Map(
    ARRANGEMENTS.flatMap(Object.entries).flatMap(([letter, points]) =>
      orientations(points).map((neighbours) => [neighbours, letter]),
    ),
  );
  const live = index & ~CENTRE;
  return letterByNeighbours.get(countBits(live) > 4 ? 511 - CENTRE - live : live)!;
}

function orientations(points: string): number[] {
  const offsets = compassOffsets(points);
  return [1, -1].flatMap((flipX) =>
    [1, -1].flatMap((flipY) => [
      offsets.reduce((bits, { dx, dy }) => bits | neighbourBit(dx * flipX, dy * flipY), 0),
      offsets.reduce((bits, { dx, dy }) => bits | neighbourBit(dy * flipX, dx * flipY), 0),
    ]),
  );
}
