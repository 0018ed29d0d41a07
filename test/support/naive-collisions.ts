// Collisions by brute force: two objects start far apart at every offset, and the reference steps them.
import { PLANE } from "../../src/core/grid.js";
import { naiveLargerThanLifeStep } from "./larger-than-life.js";
import { keyOf, pointOf } from "./naive.js";
import {
  naiveGenerationsStep,
  randomStates,
  type StatefulWorld,
  spelling,
  statefulWorldOf,
} from "./naive-generations.js";

const step = (world, rule) =>
  (rule.reach > 1 ? naiveLargerThanLifeStep : naiveGenerationsStep)(world, rule, PLANE);

function mapped(world: StatefulWorld, move): StatefulWorld {
  return new Map([...world].map(([key, state]) => [keyOf(...move(...pointOf(key))), state]));
}

const turned = (world, [a, b, c, d]) => mapped(world, (x, y) => [a * x + b * y, c * x + d * y]);
const shifted = (world, dx, dy) => mapped(world, (x, y) => [x + dx, y + dy]);

function boxOf(world: StatefulWorld) {
  const points = [...world.keys()].map(pointOf);
  const [xs, ys] = [points.map(([x]) => x), points.map(([, y]) => y)];
  return { x0: Math.min(...xs), x1: Math.max(...xs), y0: Math.min(...ys), y1: Math.max(...ys) };
}

function atOrigin(world: StatefulWorld) {
  const { x0, y0 } = boxOf(world);
  return shifted(world, -x0, -y0);
}

/** The linear maps that commute with a step of a large soup. */
export function naiveSymmetries(rule) {
  const soup = statefulWorldOf(randomStates(1, { width: 70, height: 70 }, 2));
  const next = step(soup, rule);
  const units = [-1, 0, 1];
  return units
    .flatMap((a) => units.flatMap((b) => units.flatMap((c) => units.map((d) => [a, b, c, d]))))
    .filter(([a, b, c, d]) => Math.abs(a * d - b * c) === 1)
    .filter((map) => spelling(step(turned(soup, map), rule)) === spelling(turned(next, map)));
}

/** Equal exactly for worlds that are equal up to a shift and a symmetry. */
export function naiveShape(world: StatefulWorld, symmetries) {
  return symmetries.map((map) => spelling(atOrigin(turned(world, map)))).sort()[0];
}

/** The period and the shift of a small world that comes back, or null. */
export function naiveMotion(world: StatefulWorld, rule, longestPeriod = 30) {
  const first = spelling(atOrigin(world));
  let now = world;
  for (let period = 1; period <= longestPeriod; period++) {
    now = step(now, rule);
    if (now.size === 0 || now.size > 3 * world.size + 20) return null;
    if (now.size !== world.size || spelling(atOrigin(now)) !== first) continue;
    const [from, to] = [boxOf(world), boxOf(now)];
    return { period, dx: to.x0 - from.x0, dy: to.y0 - from.y0 };
  }
  return null;
}

/** Null if the two have a cell in different states. */
function union(a: StatefulWorld, b: StatefulWorld) {
  const agree = [...b].every(([key, state]) => (a.get(key) ?? state) === state);
  return agree ? new Map([...a, ...b]) : null;
}

const shapeNumbers = new Map();

function entryOf(world: StatefulWorld) {
  const text = spelling(atOrigin(world));
  if (!shapeNumbers.has(text)) shapeNumbers.set(text, shapeNumbers.size);
  return { world, box: boxOf(world), shape: shapeNumbers.get(text) };
}

/** A function that gives a world, and its box, at any generation. */
function historyOf(world: StatefulWorld, rule) {
  const known = [entryOf(world)];
  return (generation: number) => {
    while (known.length <= generation) {
      known.push(entryOf(step(known.at(-1).world, rule)));
    }
    return known[generation];
  };
}

export function naiveCollisions(first: StatefulWorld, second: StatefulWorld, rule, symmetries) {
  const found = new Set<string>();
  const seen = new Set<string>();
  const [a, motionA] = [historyOf(atOrigin(first), rule), naiveMotion(first, rule)];
  const images = new Map(
    symmetries.map((map) => atOrigin(turned(second, map))).map((it) => [spelling(it), it]),
  );
  for (const image of images.values()) {
    const [b, motionB] = [historyOf(image, rule), naiveMotion(image, rule)];
    const [vx, vy] = ["dx", "dy"].map(
      (d) => motionB[d] / motionB.period - motionA[d] / motionA.period,
    );
    const speed = Math.max(Math.abs(vx), Math.abs(vy));
    if (speed === 0) continue;
    const sideOf = ({ box }) => Math.max(box.x1 - box.x0, box.y1 - box.y0);
    const far = Math.max(sideOf(a(0)), sideOf(b(0))) + 8 + 2 * rule.reach;
    // The first object is in its first phase somewhere within a ring of this thickness.
    const outer = far + Math.ceil(speed * motionA.period) + 2;
    for (let phase = 0; phase < motionB.period; phase++) {
      const { x0, y0 } = b(phase).box;
      for (let x = -outer; x <= outer; x++) {
        for (let y = -outer; y <= outer; y++) {
          if (Math.max(Math.abs(x), Math.abs(y)) < far) continue;
          // An object that is not coming closer cannot meet the other.
          if (x * vx + y * vy >= 0) continue;
          const later = (generation) => b(generation + phase);
          const state = firstMeeting(a, later, x - x0, y - y0, (3 * outer) / speed, rule, seen);
          if (state) found.add(spelling(atOrigin(state)));
        }
      }
    }
  }
  return [
    ...new Set([...found].map((text) => naiveShape(worldOfSpelling(text), symmetries))),
  ].sort();
}

function worldOfSpelling(text: string): StatefulWorld {
  return new Map(text.split(",").map((it) => [Math.floor(Number(it) / 256), Number(it) % 256]));
}

/** Gives null also on reaching a state in `seen`, since an earlier call has followed that. */
function firstMeeting(a, b, dx, dy, generations, rule, seen) {
  const near = 2 * rule.reach;
  const both = (generation) => union(a(generation).world, shifted(b(generation).world, dx, dy));
  for (let generation = 0; generation < generations; generation++) {
    const [p, q] = [a(generation).box, b(generation).box];
    if (q.x0 + dx > p.x1 + near || q.x1 + dx < p.x0 - near) continue;
    if (q.y0 + dy > p.y1 + near || q.y1 + dy < p.y0 - near) continue;
    const key = [
      a(generation).shape,
      b(generation).shape,
      q.x0 + dx - p.x0,
      q.y0 + dy - p.y0,
    ].join();
    if (seen.has(key)) return null;
    seen.add(key);
    const [now, apart] = [both(generation), both(generation + 1)];
    if (!apart || spelling(step(now, rule)) !== spelling(apart)) return now;
  }
  return null;
}
