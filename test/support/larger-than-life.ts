// Random Larger than Life rules, and their step straight from the definition.
import fc from "fast-check";
import { parseRule } from "../../src/core/notation/parse-rule.js";
import { isWithin } from "../../src/core/rule.js";
import { cellAt } from "../../src/core/seams.js";
import { randomFrom } from "./arbitraries.js";
import { keyOf, pointOf } from "./naive.js";

/** Where Debian's golly package puts its Larger than Life patterns. */
export const GOLLYS_FILES = "/usr/share/golly/Patterns/Larger-than-Life";

/** The commonest spaceship of Bosco's rule. It flies north at 5c/6. */
export const BUG = "2b6o$2b6o$b8o$b8o$10o$3o4b3o$3o4b3o$b2o4b2o$2b2o2b2o$3b4o!";

const SHAPES = [..."MNC2BD+X*#GHA3L@W"];

/** A rule in the new notation, with a few ranges of counts that random cells are likely to have. */
function randomNotation(seed: number, range: number, shape: string) {
  const random = randomFrom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const digits = (length: number) => Array.from({ length }, () => below(16).toString(16)).join("");
  const states = [2, 2, 3, 20][below(4)];
  const cells = (2 * range + 1) ** 2;
  let neighbourhood = shape;
  if (shape === "@") neighbourhood += digits((cells - 1) / 4);
  if (shape === "W") neighbourhood += `1${digits(cells * (1 + below(2)) - 1)}`;
  if (shape === "W" && below(2)) neighbourhood += `,01${digits(states - 2)}`;
  if ("@W".includes(shape)) neighbourhood += ["", "H", "L"][below(3)];

  const { weights } = parseRule(`R${range},C${states},S,B,N${neighbourhood}`).rule;
  const total = weights.reduce((sum, w) => sum + Math.max(0, w), -1);
  const counts = (least: number) =>
    Array.from({ length: 1 + below(3) }, () => {
      const first = least + below(total / 2);
      return `${first}-${Math.min(total, first + below(total / 4))}`;
    }).join();
  return `R${range},C${states},S${counts(0)},B${counts(below(8) ? 1 : 0)},N${neighbourhood}`;
}

export const largerThanLifeRules = (longestRange: number) =>
  fc
    .tuple(fc.integer(), fc.integer({ min: 2, max: longestRange }), fc.constantFrom(...SHAPES))
    .map(([seed, range, shape]) => parseRule(randomNotation(seed, range, shape)).rule);

export function naiveLargerThanLifeStep(world: Map<number, number>, rule, grid) {
  const { reach, weights, stateWeights } = rule;
  const offsets = Array.from(weights, (weight, i) => ({
    dx: (i % (2 * reach + 1)) - reach,
    dy: Math.floor(i / (2 * reach + 1)) - reach,
    weight,
  }));
  const candidates = new Set<number>();
  if (grid.kind === "plane") {
    for (const [x, y] of [...world.keys()].map(pointOf))
      for (const { dx, dy } of offsets) candidates.add(keyOf(x + dx, y + dy));
  } else {
    for (let y = 0; y < grid.height; y++)
      for (let x = 0; x < grid.width; x++) candidates.add(keyOf(x, y));
  }
  const next = new Map<number, number>();
  for (const key of candidates) {
    const [x, y] = pointOf(key);
    const down = rule.lattice === "triangular" && (x + y) % 2 !== 0 ? -1 : 1;
    let count = 0;
    for (const { dx, dy, weight } of offsets) {
      const at = [x + dx, y + down * dy];
      const cell = grid.kind === "plane" ? at : cellAt(grid, at[0], at[1]);
      count += weight * (stateWeights[(cell && world.get(keyOf(cell[0], cell[1]))) ?? 0] ?? 0);
    }
    const state = world.get(key) ?? 0;
    if (state < 2 && isWithin(count, state ? rule.survival : rule.birth)) next.set(key, 1);
    else if (state > 0 && state + 1 < rule.states) next.set(key, state + 1);
  }
  return next;
}
