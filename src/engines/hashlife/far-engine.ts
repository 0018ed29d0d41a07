import type { Setting } from "../../core/setting.js";
import { createEngine } from "../create-engine.js";
import type { Engine } from "../engine.js";
import { FarPlane } from "./far-plane.js";

/** Whether a setting can be taken as far as `LIMITS.farGenerations`. */
export function goesFar({ rule, grid }: Setting): boolean {
  return grid.kind === "plane" && rule.kind === "two-state";
}

/** An engine for those who only step and look. Where it can, it goes far by itself. */
export function createFarEngine(setting: Setting): Engine {
  return goesFar(setting) ? new FarPlane(setting.rule) : createEngine(setting);
}
