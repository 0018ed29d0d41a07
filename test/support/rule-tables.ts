// Random rule files, and the step of their trees one cell at a time.
import fc from "fast-check";
import { decide } from "../../src/core/decision-tree.js";
import { cellAt } from "../../src/core/seams.js";
import { NEIGHBOURHOODS } from "../../src/formats/rule-tables/neighbourhoods.js";
import { parseRuleTable } from "../../src/formats/rule-tables/rule-file.js";
import { randomFrom } from "./arbitraries.js";
import { keyOf, pointOf } from "./naive.js";

export const tableOf = (text: string, name = "Test") =>
  parseRuleTable(`${name}.rule`, text, name).rule;

/** Each neighbourhood with each of its symmetries. */
export const TABLE_KINDS = Object.entries(NEIGHBOURHOODS).flatMap(([name, { symmetries }]) =>
  symmetries.map((symmetry) => [name, symmetry]),
);

/** Most inputs are variables, so that most cells match a transition. Empty space stays empty. */
export function randomTable(seed: number, [neighbourhood, symmetry]: string[]) {
  const random = randomFrom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const states = 2 + below(3);
  const length = NEIGHBOURHOODS[neighbourhood].cells.length;
  const all = Array.from({ length: states }, (_, state) => state);
  const some = () =>
    [...all.filter(() => random() < 0.7), below(states)].sort(() => random() - 0.5);
  const transition = () => {
    const inputs = Array.from({ length }, (_, i) => {
      if (random() < 0.15) return below(states);
      return random() < 2.5 / length ? "baC"[below(3)] : `any${i}`;
    });
    const variable = inputs[below(length)];
    return [...inputs, random() < 0.5 ? variable : below(states)].join(",");
  };
  return [
    "@RULE Test\n@TABLE",
    `n_states:${states}\nneighborhood:${neighbourhood}\nsymmetries:${symmetry}`,
    "0".repeat(length + 1),
    ...[..."baC"].map((name) => `var ${name}={${[...new Set(some())]}}`),
    ...Array.from({ length }, (_, i) => `var any${i}={${all}}`),
    ...Array.from({ length: 3 + below(6) }, transition),
    "",
  ].join("\n");
}

/** A tree with the same number of nodes at each depth. Empty space stays empty, unless `hasB0`. */
export function randomTree(seed: number, states: number, hasB0 = false) {
  const random = randomFrom(seed);
  const below = (limit: number) => Math.floor(random() * limit);
  const [neighbours, width] = [4 + 4 * below(2), 2 + below(12)];
  const nodes = Array.from({ length: neighbours * width + 1 }, (_, node) => {
    const depth = 1 + Math.floor(node / width);
    const entry = (_, state) => {
      const isEmptySpace = node % width === 0 && state === 0 && !hasB0;
      if (depth === 1) return isEmptySpace ? 0 : below(states);
      return (depth - 2) * width + (isEmptySpace ? 0 : below(width));
    };
    return [depth, ...Array.from({ length: states }, entry)].join(" ");
  });
  const settings = `num_states=${states}\nnum_neighbors=${neighbours}\nnum_nodes=${nodes.length}`;
  return `@RULE Test\n@TREE\n${settings}\n${nodes.join("\n")}\n`;
}

export const TREE_STATES = [2, 3, 7, 40, 256];

/** All have one name, which must not confuse any cache. */
export const ruleTables = (mayHaveB0: boolean) =>
  fc
    .oneof(
      fc.tuple(fc.integer(), fc.constantFrom(...TABLE_KINDS)).map((it) => randomTable(...it)),
      fc
        .tuple(fc.integer(), fc.constantFrom(...TREE_STATES), fc.constantFrom(false, mayHaveB0))
        .map((it) => randomTree(...it)),
    )
    .map((text) => tableOf(text));

export function naiveTableStep(world: Map<number, number>, { tree, states }, grid) {
  const candidates = new Set<number>();
  if (grid.kind === "plane") {
    for (const [x, y] of [...world.keys()].map(pointOf))
      for (const { dx, dy } of tree.cells) candidates.add(keyOf(x - dx, y - dy));
  } else {
    for (let y = 0; y < grid.height; y++)
      for (let x = 0; x < grid.width; x++) candidates.add(keyOf(x, y));
  }
  const next = new Map<number, number>();
  for (const key of candidates) {
    const [x, y] = pointOf(key);
    const state = decide(tree, states, ({ dx, dy }) => {
      const cell = grid.kind === "plane" ? [x + dx, y + dy] : cellAt(grid, x + dx, y + dy);
      return (cell && world.get(keyOf(cell[0], cell[1]))) ?? 0;
    });
    if (state > 0) next.set(key, state);
  }
  return next;
}
