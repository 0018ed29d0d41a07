import { chancesOf, type Setting } from "../core/setting.js";
import { BoundedEngine } from "./bounded/bounded.js";
import type { Engine } from "./engine.js";
import { createPlane } from "./plane/create-plane.js";

export function createEngine(setting: Setting): Engine {
  const { rule, grid } = setting;
  return grid.kind === "plane"
    ? createPlane(rule)
    : new BoundedEngine(rule, grid, chancesOf(setting));
}
