// Generations rules and their verdicts straight from the definitions, on top of the two-state reference.

import { PLANE } from "../../src/core/grid.js";
import { hasB0 } from "../../src/core/rule.js";
import { randomCells, randomFrom } from "./arbitraries.js";
import { naiveLargerThanLifeStep } from "./larger-than-life.js";
import { keyOf, naiveStep, pointOf } from "./naive.js";
import { groupsOf } from "./naive-verdict.js";
import { naiveTableStep } from "./rule-tables.js";

/** The state of each live cell, by its key. */
export type StatefulWorld = Map<number, number>;

export function statefulWorldOf({ xy, states }): StatefulWorld {
  const world = new Map();
  for (let i = 0; i < xy.length; i += 2) {
    world.set(keyOf(xy[i], xy[i + 1]), states?.[i / 2] ?? 1);
  }
  return world;
}

/** Equal exactly for equal lists of keys and states. */
export const spelling = (entries: Iterable<[number, number]>) =>
  Float64Array.from(entries, ([key, state]) => 256 * key + state)
    .sort()
    .join();

/** Half of the live cells have state 1, and the others any. */
export function randomStates(seed: number, frame, states: number) {
  const { xy } = randomCells(seed, frame, 0.5);
  const random = randomFrom(~seed);
  const state = () => (random() < 0.5 ? 1 : 1 + Math.floor(random() * (states - 1)));
  return { xy, states: Uint8Array.from({ length: xy.length / 2 }, state) };
}

export function naiveGenerationsStep(world: StatefulWorld, rule, grid): StatefulWorld {
  if (rule.kind === "larger-than-life") return naiveLargerThanLifeStep(world, rule, grid);
  if (rule.kind === "table") return naiveTableStep(world, rule, grid);
  const firing = new Set([...world.keys()].filter((key) => world.get(key) === 1));
  const next = new Map();
  for (const [key, state] of world) if (state + 1 < rule.states) next.set(key, state + 1);
  for (const key of naiveStep(firing, rule, grid)) if ((world.get(key) ?? 0) < 2) next.set(key, 1);
  return next;
}

export function naiveBoundedGenerationsVerdict(start: StatefulWorld, rule, grid, limit: number) {
  const seen = new Map<string, number>();
  let world = start;
  for (let generation = 0; generation <= limit; generation++) {
    if (world.size === 0 && !hasB0(rule)) return { outcome: "extinct", lifespan: generation };
    const lifespan = seen.get(spelling(world));
    if (lifespan !== undefined) {
      const period = generation - lifespan;
      return { outcome: period === 1 ? "still" : "oscillating", lifespan, period, ships: null };
    }
    seen.set(spelling(world), generation);
    world = naiveGenerationsStep(world, rule, grid);
  }
  return { outcome: "unsettled", stoppedAt: limit, limit: "max_generations" };
}

const shifted = (world: StatefulWorld, dx: number, dy: number) =>
  [...world].map(([key, state]) => [key + keyOf(dx, dy) - keyOf(0, 0), state]);

function orbitOf(world: StatefulWorld, rule, longestPeriod: number) {
  const corner = (w) => (w.size ? pointOf(Math.min(...w.keys())) : [0, 0]);
  const phases = [world];
  for (let period = 1; period <= longestPeriod && phases.at(-1).size < 500; period++) {
    const next = naiveGenerationsStep(phases.at(-1), rule, PLANE);
    const [dx, dy] = corner(next).map((value, i) => value - corner(world)[i]);
    const isUpsideDown = rule.lattice === "triangular" && (dx + dy) % 2 !== 0;
    if (
      !isUpsideDown &&
      next.size === world.size &&
      spelling(shifted(world, dx, dy)) === spelling(next)
    ) {
      const at = (t: number) => {
        const rounds = Math.floor(t / period);
        return shifted(phases[t - rounds * period], rounds * dx, rounds * dy);
      };
      return { period, moves: dx !== 0 || dy !== 0, at };
    }
    phases.push(next);
  }
  return null;
}

/** As `naivePlaneVerdict`. */
export function naivePlaneGenerationsVerdict(generations: StatefulWorld[], rule) {
  const last = generations.length - 1;
  const ash = new Map(generations[last]);
  const ships = groupsOf(new Set(ash.keys()), 6).flatMap((group) => {
    const orbit = orbitOf(new Map([...group].map((key) => [key, ash.get(key)])), rule, 60);
    if (!orbit?.moves) return [];
    for (const key of group) ash.delete(key);
    return [orbit];
  });
  const rest = orbitOf(ash, rule, 120);
  if (!rest || rest.moves) return null;
  const model = (t: number) => spelling([rest, ...ships].flatMap((orbit) => orbit.at(t - last)));
  let lifespan = last;
  while (lifespan > 0 && model(lifespan - 1) === spelling(generations[lifespan - 1])) lifespan--;
  if (ash.size === 0) return { outcome: ships.length ? "moving" : "extinct", lifespan };
  return { outcome: rest.period === 1 ? "still" : "oscillating", lifespan, period: rest.period };
}
