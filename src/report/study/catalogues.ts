// A family's members, grouped by the objects that they leave.
import type { Group, Run } from "./design.js";

/** This bounds the memory for a family of millions. */
const MOST_ENTRIES = 50_000;

export interface CatalogueEntry {
  /** As the column `objects` has them. Null if the runs died out or did not settle. */
  readonly objects: string | null;
  members: number;
  /** The member that settles soonest, and of those the first. */
  example: Run;
}

export interface FamilyCatalogue {
  readonly group: Group;
  /** The members that have a row in runs.csv. */
  readonly members: number;
  /** Commonest first, and of equals the one with fewer cells. */
  readonly entries: readonly CatalogueEntry[];
  /** False if there were too many results to count. Those that came last are then missing. */
  readonly isComplete: boolean;
}

export class CatalogueBuilder {
  readonly #entries = new Map<string, CatalogueEntry>();
  #members = 0;
  #isComplete = true;

  constructor(private readonly group: Group) {}

  add(run: Run, objects: string | null): void {
    this.#members++;
    const key = objects ?? run.outcome;
    const entry = this.#entries.get(key);
    if (entry) {
      entry.members++;
      if (run.lifespan! < entry.example.lifespan!) entry.example = run;
    } else if (this.#entries.size < MOST_ENTRIES || objects === null) {
      this.#entries.set(key, { objects, members: 1, example: run });
    } else {
      this.#isComplete = false;
    }
  }

  catalogue(): FamilyCatalogue {
    const entries = [...this.#entries.values()].sort(
      (a, b) => b.members - a.members || fewestCellsFirst(a, b),
    );
    return { group: this.group, members: this.#members, entries, isComplete: this.#isComplete };
  }
}

export function fewestCellsFirst(a: CatalogueEntry, b: CatalogueEntry): number {
  return a.example.final_population - b.example.final_population;
}
