// A soup as a pattern: `soup:ID`, or `soup:SHAPE/ID`. The shape ends at the first slash, so an id
// may hold anything. It lists what differs from the standard soup, as in `32x32:0.3:D8_1:states=1,2`.

import { cellsOf } from "../../core/cells.js";
import { PLANE } from "../../core/grid.js";
import { parseSize } from "../../core/notation/parse-grid.js";
import { barePattern, type Pattern } from "../../core/pattern.js";
import {
  checkSoup,
  makeSoup,
  parseSymmetry,
  type SoupShape,
  STANDARD_SOUP,
  soupStates,
} from "../../core/soup.js";
import { InputError } from "../../core/support/input-error.js";
import { at, quote } from "../../core/support/messages.js";

/** Returns the shortest reference to a soup. On the run's grid, it gives the run's start. */
export function soupReference(id: string, shape: SoupShape): string {
  const standard = partsOf(STANDARD_SOUP);
  const parts = partsOf(shape).filter((part, i) => part !== standard[i]);
  if (parts.length === 0 && !id.includes("/")) return `soup:${id}`;
  return `soup:${parts.join(":") || shape.symmetry}/${id}`;
}

function partsOf({ width, height, density, symmetry, states }: SoupShape): string[] {
  return [`${width}x${height}`, String(density), symmetry, ...(states ? [`states=${states}`] : [])];
}

export function readSoup(reference: string): Pattern {
  const [, typedShape = "C1", id] = /^soup:(?:([^/]*)\/)?(.*)$/is.exec(reference)!;
  const shape = at(reference, () => parseShape(typedShape));
  if (!id) throw new InputError(`${reference}: the soup has no id. Write one, as in soup:demo_0.`);
  // The soup becomes a list of cells, so the plane's limit on live cells applies on any grid.
  at(reference, () => checkSoup(shape, PLANE));
  const soup = makeSoup(id, shape, PLANE);
  return { ...barePattern(reference, cellsOf(soup), soup), soup: shape };
}

function parseShape(text: string): SoupShape {
  const given: Partial<SoupShape> = {};
  for (const part of text.split(":")) {
    const more = parsePart(part.trim());
    if (Object.keys(more).some((key) => key in given)) {
      throw new InputError(
        `${quote(part)} repeats a part of the soup's shape. Write size:density:symmetry/id.`,
      );
    }
    Object.assign(given, more);
  }
  return { ...STANDARD_SOUP, ...given };
}

function parsePart(part: string): Partial<SoupShape> {
  if (/^states/i.test(part)) {
    const list = /^states=(\d+(,\d+)*)$/i.exec(part)?.[1];
    if (list) return { states: soupStates(list.split(",").map(Number)) };
    throw new InputError(`${quote(part)} is not a list of states. Write soup:states=1,2/ID.`);
  }
  if (!/^-?[\d.]/.test(part)) return { symmetry: parseSymmetry(part) };
  if (/[x×*]/i.test(part)) return parseSize(part);
  const density = Number(part);
  if (density >= 0 && density <= 1) return { density };
  throw new InputError(
    `${quote(part)} is neither a size nor a density from 0 to 1. Write soup:32x32:0.3/ID.`,
  );
}
