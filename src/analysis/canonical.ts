import { encodeStrips } from "../formats/apgcode.js";
import { boundsOf, type Cells } from "../life/cells.js";
import { type Transform, transformed } from "./symmetry.js";

/** Past these sizes Catagolue calls an object oversized, and leaves its cells out of the code. */
const LARGEST_AREA = 40_000;
const LONGEST_BODY = 1280;

/** The apgcode of an object: its shortest spelling, and of those the first in ASCII order. */
export function canonicalCode(
  prefix: string,
  phases: Iterable<Cells>,
  symmetries: readonly Transform[],
): string {
  let best: string | null = null;
  for (const phase of phases) {
    for (const symmetry of symmetries) {
      const image = transformed(phase, symmetry);
      const { width, height } = boundsOf(image);
      if ((width + 2) * (height + 2) > LARGEST_AREA) continue;
      const body = encodeStrips(image);
      if (body.length > (best?.length ?? LONGEST_BODY)) continue;
      if (best === null || body.length < best.length || body < best) best = body;
    }
  }
  return best === null ? `ov_${prefix}` : `x${prefix}_${best}`;
}
