/** Chooses the engine for a rule and a grid. A new kind of rule gets its engine here. */

import type { BoundedGrid } from "../core/grid.js";
import {
  is3x3,
  type LargerThanLifeRule,
  type Rule,
  type Rule3x3,
  ruleKey,
  type TwoStateRule,
} from "../core/rule.js";
import { flashes, stepRules } from "../core/rule-background.js";
import { type Chances, chancesOf, type Setting } from "../core/setting.js";
import type { AvalancheEngine } from "./avalanche-engine.js";
import { BitGrid } from "./bounded/bit-grid.js";
import { AvalancheGrid } from "./bounded/sleeping/avalanche-grid.js";
import { TINY_CELLS, TinyGrid } from "./bounded/tiny-grid.js";
import type { BoundedEngine } from "./bounded-engine.js";
import { ByteGrid } from "./bytes/byte-grid.js";
import { BytePlane } from "./bytes/byte-plane.js";
import { countingTransition } from "./bytes/counting.js";
import { FlashingBytePlane } from "./bytes/flashing-byte-plane.js";
import { ByteProgram } from "./bytes/kernel.js";
import { lookupTransition } from "./bytes/lookup.js";
import type { Engine } from "./engine.js";
import { GenerationsPlane } from "./generations/generations-plane.js";
import { FarPlane } from "./hashlife/far-plane.js";
import { FlashingPlane } from "./plane/flashing-plane.js";
import { Plane } from "./plane/plane.js";
import type { PlaneEngine } from "./plane-engine.js";
import type { TinyEngine } from "./tiny-engine.js";

export function createEngine(setting: Setting): Engine {
  const { rule, grid } = setting;
  if (grid.kind !== "plane") return createBoundedEngine(rule, grid, chancesOf(setting));
  if (rule.kind === "larger-than-life") return new BytePlane(byteProgramFor(...stepRules(rule)));
  return rule.kind === "two-state" ? new Plane(rule) : createPlaneEngine(rule);
}

/** The engine for the analysis. If the background flashes, its cells tell their generation's parity. */
export function createPlaneEngine(rule: Rule): PlaneEngine {
  switch (rule.kind) {
    case "two-state":
      return flashes(rule) ? new FlashingPlane(rule) : new Plane(rule);
    case "generations":
      return new GenerationsPlane(rule);
    case "larger-than-life": {
      const program = byteProgramFor(...stepRules(rule));
      return flashes(rule) ? new FlashingBytePlane(program) : new BytePlane(program);
    }
    case "table":
      return new BytePlane(byteProgramFor(rule));
  }
}

export function createBoundedEngine(
  rule: Rule,
  grid: BoundedGrid,
  chances?: Chances,
): BoundedEngine {
  return is3x3(rule) ? new BitGrid(rule, grid, chances) : new ByteGrid(byteProgramFor(rule), grid);
}

const bytePrograms = new WeakMap<Rule, ByteProgram>();

function byteProgramFor(rule: Exclude<Rule, Rule3x3>, oddRule?: LargerThanLifeRule): ByteProgram {
  if (!bytePrograms.has(rule)) {
    const transition =
      rule.kind === "table" ? lookupTransition(rule) : countingTransition(rule, oddRule);
    bytePrograms.set(rule, new ByteProgram(rule, transition));
  }
  return bytePrograms.get(rule)!;
}

/** Null if the rule has no engine that is quicker for avalanches than an ordinary one. */
export function createAvalancheEngine(rule: Rule, grid: BoundedGrid): AvalancheEngine | null {
  return rule.kind === "two-state" ? new AvalancheGrid(rule, grid) : null;
}

/** Null unless the grid has at most 32 cells, of two states. Making one takes milliseconds. */
export function createTinyEngine(rule: Rule, grid: BoundedGrid): TinyEngine | null {
  const fits = rule.kind === "two-state" && grid.width * grid.height <= TINY_CELLS;
  return fits ? new TinyGrid(rule, grid) : null;
}

/** Rules with the same key can take turns on one bounded engine, which is slow to make. */
export function sharingKey(rule: Rule): string {
  return is3x3(rule) ? `${rule.kind} ${rule.states}` : ruleKey(rule);
}

/** Whether a setting can be taken as far as `LIMITS.farGenerations`. */
export function goesFar({ rule, grid }: Setting): boolean {
  return grid.kind === "plane" && rule.kind === "two-state";
}

/**
 * An engine for callers that only advance and look. Where the setting goes far, it uses HashLife.
 */
export function createFarEngine(setting: Setting): Engine {
  return goesFar(setting) ? new FarPlane(setting.rule as TwoStateRule) : createEngine(setting);
}
