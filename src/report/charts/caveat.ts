import { percent } from "../../core/support/messages.js";
import type { Group } from "../study/design.js";
import type { FeaturedSweep } from "../study/featured.js";
import { isDistorted, type Measure } from "../study/measures.js";
import { totalsOf } from "../study/totals.js";
import { counted, FLAG, figure } from "../wording.js";

/** Says how many of a chart's runs did not settle, and what that does to the chart. */
export function caveatFor(groups: readonly Group[], effect: string): string | null {
  const { runs, unsettled } = totalsOf(groups);
  if (unsettled === 0) return null;
  const share = `${figure(unsettled)} of ${counted(runs, "run")} (${percent(unsettled, runs)})`;
  return `${FLAG} ${share} reached a limit before settling. ${effect}`;
}

/** The same for a measure, whose distorted values are drawn as `marks`. */
export function distortionOf(
  groups: readonly Group[],
  quantity: Measure,
  marks: string,
): string | null {
  const hit = groups.filter((group) => isDistorted(group, quantity));
  if (hit.length === 0) return null;
  const { describe, leftOut } = quantity.distortion!;
  return leftOut
    ? `${FLAG} Left out: ${describe(hit)}. So ${marks} are biased, and not to be compared.`
    : `${FLAG} Counted where they were stopped: ${describe(hit)}. So ${marks} are not final.`;
}

export function flagged(label: string, biased: boolean): string {
  return biased ? `${label} ${FLAG}` : label;
}

/** Says so when a chart has room for only some of the conditions. */
export function selectionNote({ groups, featured }: FeaturedSweep, shown = featured): string {
  if (shown.length === groups.length) return "";
  return ` Shown: ${shown.length} of the ${figure(groups.length)} conditions.`;
}
