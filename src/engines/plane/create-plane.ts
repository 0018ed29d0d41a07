import type { Rule } from "../../core/rule.js";
import { GenerationsPlane } from "../generations/generations-plane.js";
import { Plane } from "./plane.js";

export function createPlane(rule: Rule): Plane {
  return rule.kind === "generations" ? new GenerationsPlane(rule) : new Plane(rule);
}
