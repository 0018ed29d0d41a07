// Which runs of earlier results can be copied into a folder, instead of being run again.
import { counted, grouped } from "../core/support/messages.js";
import { enlargement } from "../experiment/enlargement.js";
import type { Plan } from "../experiment/plan.js";
import {
  conditionsOf,
  lacksImports,
  mayHaveMetPopulationLimit,
  metGenerationLimit,
  reusableCondition,
  type SavedCondition,
  type SavedFolder,
  type Span,
} from "../store/index.js";
import { sampledGenerations } from "../store/tables/series-tally.js";
import type { RunSequence } from "./run-sequence.js";

/** Saved runs, and the positions that they take in the new folder. */
export interface ReusedRuns extends Span {
  readonly saved: SavedCondition;
  /** The index of their condition in the new plan. */
  readonly index: number;
}

const REASONS = {
  limit: "their conditions met the old limit",
  series: "the folder lacks the totals that series-summary.csv needs of them",
  record: "more is now recorded of each run",
  imports: "the folder has no record of the files that its script imports",
  release: "this release may give them other results",
} as const;

type Reason = keyof typeof REASONS;

export interface Reuse {
  readonly reused: readonly ReusedRuns[];
  /** How many saved runs must be done again, for each reason. */
  readonly redone: ReadonlyMap<Reason, number>;
}

/**
 * The sequence's plan must contain the experiments of all the folders. Where two folders have runs
 * of one condition, those of the first are used. Nothing is written.
 */
export async function planReuse(
  folders: readonly SavedFolder[],
  sequence: RunSequence,
  signal?: AbortSignal,
): Promise<Reuse> {
  const reused: ReusedRuns[] = [];
  const redone = new Map<Reason, number>();
  const seen = new Set<number>();
  for (const folder of folders) {
    const larger = enlargement(folder.plan, sequence.plan);
    if ("loss" in larger) throw new RangeError(`expected an enlargement, but ${larger.loss}`);
    for await (const found of conditionsOf(folder, signal)) {
      const index = larger.indices[found.index]!;
      if (seen.has(index)) continue;
      seen.add(index);
      const { runs } = found.totals();
      const from = sequence.startOf(index);
      const gainsRuns = from + runs < sequence.startOf(index + 1);
      const reason = larger.recordsAlike ? whyToRedo(found, sequence.plan, gainsRuns) : "record";
      const saved = reason ? null : await reusableCondition(found, signal);
      if (saved) reused.push({ from, to: from + runs, saved, index });
      else redone.set(reason ?? "release", (redone.get(reason ?? "release") ?? 0) + runs);
    }
  }
  return { reused, redone };
}

function whyToRedo(saved: SavedCondition, after: Plan, gainsRuns: boolean): Reason | null {
  const [before, totals] = [saved.plan, saved.totals()];
  if (lacksImports(before, after)) return "imports";
  const goesFurther = after.limits.maxGenerations > before.limits.maxGenerations;
  if (goesFurther && metGenerationLimit(totals, before)) return "limit";
  const allowsMoreCells =
    after.limits.maxPopulation !== before.limits.maxPopulation &&
    before.conditions[saved.index]!.grid === "plane";
  if (allowsMoreCells && mayHaveMetPopulationLimit(totals, before)) return "limit";
  if (!after.series) return null;
  if (totals.series) return goesFurther && !totals.series.endings ? "series" : null;
  // Without totals over time, the rows of series-summary.csv can only be copied. They change with
  // more runs, and with a higher limit if they reach the last sample, which lies at the limit.
  const lastFixedSample = sampledGenerations(before.limits.maxGenerations).at(-2) ?? -1;
  return gainsRuns || (goesFurther && totals.furthest >= lastFixedSample) ? "series" : null;
}

export function reuseText(dir: string, { reused, redone }: Reuse, total: number): string {
  const copied = reused.reduce((sum, { from, to }) => sum + to - from, 0);
  const again = [...redone].map(
    ([reason, runs]) => ` Redoing ${counted(runs, "run", grouped)}, since ${REASONS[reason]}.`,
  );
  const rest = `${grouped(total - copied)} of ${grouped(total)} are to do`;
  return `Extending ${dir}: reusing ${counted(copied, "run", grouped)}; ${rest}.${again.join("")}`;
}
