import type { Species } from "./catalogue.js";
import { reportCensusProgress } from "./census/progress.js";

/** The census entry for what exists only thanks to a grid's edge or wrap. */
export const OTHER = "other";

export class ObjectCounts {
  readonly counts = new Map<string, number>();
  private total = 0;

  add(apgcode: string): void {
    reportCensusProgress(++this.total);
    this.counts.set(apgcode, (this.counts.get(apgcode) ?? 0) + 1);
  }

  addObjectsOf(species: Species): void {
    for (const object of species.objects) this.add(object.apgcode);
  }
}

/** The apgcodes of its objects, in an order that does not depend on how it lies. */
export function namesOf(species: Species): string {
  return species.objects
    .map((object) => object.apgcode)
    .sort()
    .join();
}
