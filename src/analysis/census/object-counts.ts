import type { PeriodicPattern } from "./catalogue.js";
import { reportCensusProgress } from "./progress.js";

/** The census entry for whatever exists only because of a grid's edges or seams. */
export const OTHER = "other";

export class ObjectCounts {
  readonly counts = new Map<string, number>();
  private total = 0;

  add(apgcode: string): void {
    reportCensusProgress(++this.total);
    this.counts.set(apgcode, (this.counts.get(apgcode) ?? 0) + 1);
  }

  addObjectsOf(pattern: PeriodicPattern): void {
    for (const object of pattern.objects) this.add(object.apgcode);
  }
}

/**
 * Joins the apgcodes of a pattern's objects, sorted so that the result does not depend on its
 * orientation.
 */
export function namesOf(pattern: PeriodicPattern): string {
  return pattern.objects
    .map((object) => object.apgcode)
    .sort()
    .join();
}
