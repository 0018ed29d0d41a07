import type { Motion } from "./verdict.js";

/** The shift and period as they are: "3c/54 diagonal", "(10,2)c/324 oblique". Null for no shift. */
export function velocityText({ period, dx, dy }: Motion): string | null {
  const long = Math.max(Math.abs(dx), Math.abs(dy));
  const short = Math.min(Math.abs(dx), Math.abs(dy));
  if (long === 0) return null;
  const fraction = period === 1 ? "c" : `c/${period}`;
  if (short !== 0 && short !== long) return `(${long},${short})${fraction} oblique`;
  return `${long === 1 ? "" : long}${fraction} ${short === 0 ? "orthogonal" : "diagonal"}`;
}
