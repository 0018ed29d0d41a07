// Verdicts straight from their definitions, by keeping every generation.
import { PLANE } from "../../src/core/grid.js";
import { backgroundAt, fingerprint, keyOf, naiveStep, pointOf, type World } from "./naive.js";

export function naiveBoundedVerdict(start: World, rule, grid, maxGenerations: number) {
  const seen = new Map<string, number>();
  let world = start;
  for (let generation = 0; generation <= maxGenerations; generation++) {
    if (world.size === 0 && !rule.table[0]) return { outcome: "extinct", lifespan: generation };
    const lifespan = seen.get(fingerprint(world));
    if (lifespan !== undefined) {
      const period = generation - lifespan;
      return { outcome: period === 1 ? "still" : "oscillating", lifespan, period, ships: null };
    }
    seen.set(fingerprint(world), generation);
    world = naiveStep(world, rule, grid);
  }
  return { outcome: "unsettled", stoppedAt: maxGenerations, limit: "max_generations" };
}

const shifted = (world: World, dx: number, dy: number) =>
  new Set([...world].map((key) => key + keyOf(dx, dy) - keyOf(0, 0)));

export function groupsOf(world: World, gap: number) {
  const left = new Set(world);
  const groups: World[] = [];
  for (const first of left) {
    const group = new Set([first]);
    for (const key of group) {
      left.delete(key);
      for (let dy = -gap; dy <= gap; dy++) {
        for (let dx = -gap; dx <= gap; dx++) {
          const near = key + keyOf(dx, dy) - keyOf(0, 0);
          if (left.has(near)) group.add(near);
        }
      }
    }
    groups.push(group);
  }
  return groups;
}

/** The world at any number of generations from now, past or future, if it repeats alone. */
function orbitOf(world: World, rule, longestPeriod: number, now: number) {
  const corner = (w: World) => pointOf(Math.min(...w));
  const phases = [world];
  for (let period = 1; period <= longestPeriod; period++) {
    const next = naiveStep(phases[period - 1], rule, PLANE, now + period - 1);
    if (backgroundAt(rule, now + period) !== backgroundAt(rule, now)) {
      phases.push(next);
      continue;
    }
    const [dx, dy] = world.size ? corner(next).map((value, i) => value - corner(world)[i]) : [0, 0];
    if (next.size === world.size && fingerprint(shifted(world, dx, dy)) === fingerprint(next)) {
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

/**
 * Splits the last of the generations into ash and ships, and runs those backwards for as long as
 * they give the true generations. Null if it does not split so.
 */
export function naivePlaneVerdict(generations: World[], rule, longestPeriod = 120) {
  const last = generations.length - 1;
  const ash = new Set(generations[last]);
  const ships = groupsOf(ash, 6).flatMap((group) => {
    const orbit = orbitOf(group, rule, longestPeriod, last);
    if (!orbit?.moves) return [];
    for (const key of group) ash.delete(key);
    return [orbit];
  });
  const rest = orbitOf(ash, rule, longestPeriod, last);
  if (!rest || rest.moves) return null;
  const model = (generation: number) =>
    Int32Array.from([rest, ...ships].flatMap((orbit) => [...orbit.at(generation - last)]));
  let lifespan = last;
  while (
    lifespan > 0 &&
    model(lifespan - 1)
      .sort()
      .join() === fingerprint(generations[lifespan - 1])
  ) {
    lifespan--;
  }
  if (ash.size === 0) return { outcome: ships.length ? "moving" : "extinct", lifespan };
  return { outcome: rest.period === 1 ? "still" : "oscillating", lifespan, period: rest.period };
}
