import type { Cells, Rectangle } from "../../core/cells.js";
import { hasB0, is3x3, type Rule } from "../../core/rule.js";
import { runsOnPlane } from "../../core/rule-background.js";
import { isTriangular } from "../../core/rule-symmetries.js";
import { DEFAULT_LIMITS, type Motion } from "../../core/verdict.js";
import { velocityText } from "../../core/verdict-text.js";
import type { Activity } from "../../engines/plane-engine.js";
import { shiftBetween } from "../cells/congruence.js";
import { catalogueFor } from "../census/catalogue.js";
import { transformed } from "../census/lattice.js";
import { gcd } from "../cycles/arithmetic.js";
import { StateActivity } from "./state-activity.js";
import { type WorkingRules, workingRules } from "./working-rules.js";

/** The properties of a still life, an oscillator or a spaceship. */
export interface Traits extends Motion {
  /**
   * The first generation at which it equals its start, or a rotation or reflection of that. It is null
   * on a triangular lattice.
   */
  readonly mod: number | null;
  /**
   * The speed is reduced, as in "c/18 diagonal", and the velocity is not: "3c/54 diagonal". Both
   * are null unless it moves.
   */
  readonly speed: string | null;
  readonly velocity: string | null;
  readonly minPopulation: number;
  readonly maxPopulation: number;
  /** The bounding box of all its phases, or null if it moves. */
  readonly box: Rectangle | null;
  /** The mean number of cells that change in a generation. */
  readonly heat: number;
  /** Of the cells that are ever alive, the share that are not always so. A spaceship's is 1. */
  readonly volatility: number;
  readonly rules: WorkingRules | null;
}

/**
 * Any rotation or reflection, on squares or hexagons, gives the identity after at most this many
 * repetitions.
 */
const MOST_TURNS = 6;

/**
 * Gives the traits of cells that are one object on the plane from generation 0, and otherwise null.
 */
export function traitsOf(
  rule: Rule,
  cells: Cells,
  longestPeriod: number = DEFAULT_LIMITS.maxGenerations,
): (Traits & { readonly apgcode: string }) | null {
  if (cells.xy.length === 0 || !runsOnPlane(rule)) return null;
  const pattern = catalogueFor(rule).identify(cells, longestPeriod);
  if (pattern?.objects.length !== 1) return null;
  return { apgcode: pattern.apgcode, ...measureTraits(rule, cells, pattern.motion) };
}

/** Measures the traits of a start, at generation `elapsed`, whose least period and shift are known. */
export function measureTraits(rule: Rule, start: Cells, motion: Motion, elapsed = 0): Traits {
  const { period } = motion;
  const { scratch: plane, symmetries } = catalogueFor(rule);
  plane.load(start, undefined, elapsed);
  const cells = plane.cells();
  const isImage = (phase: Cells): boolean =>
    symmetries.transforms.some((symmetry) => shiftBetween(transformed(cells, symmetry), phase));
  const activity: Activity = plane.trackActivity() ?? new StateActivity(plane, rule);
  let [mod, minPopulation, maxPopulation] = [period, Infinity, 0];
  for (; plane.generation < period; plane.advance(1)) {
    const { generation, population } = plane;
    activity.note();
    minPopulation = Math.min(minPopulation, population);
    maxPopulation = Math.max(maxPopulation, population);
    const mayBeImage = period % generation === 0 && period <= MOST_TURNS * generation;
    if (mayBeImage && generation < mod && isImage(plane.cells())) mod = generation;
  }
  const velocity = velocityText(motion);
  return {
    ...motion,
    mod: isTriangular(rule) ? null : mod,
    speed: speedOf(motion),
    velocity,
    minPopulation,
    maxPopulation,
    box: velocity ? null : activity.bounds,
    heat: activity.changes / period,
    volatility: velocity ? 1 : activity.volatility,
    rules: activity.seen && is3x3(rule) && !hasB0(rule) ? workingRules(rule, activity.seen) : null,
  };
}

/** Gives the reduced velocity. By custom, that of an oblique ship is not reduced. */
function speedOf({ period, dx, dy }: Motion): string | null {
  const isOblique = dx * dy !== 0 && Math.abs(dx) !== Math.abs(dy);
  const factor = isOblique ? 1 : gcd(dx || dy, period);
  return velocityText({ period: period / factor, dx: dx / factor, dy: dy / factor });
}
