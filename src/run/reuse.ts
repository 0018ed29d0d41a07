// Which runs of a smaller experiment's folder a larger one can take as they are.
import { counted, grouped } from "../core/support/messages.js";
import { populationLimit } from "../core/verdict.js";
import { enlargement } from "../experiment/enlargement.js";
import type { Plan } from "../experiment/plan.js";
import type { Span } from "../store/chunk.js";
import { piecesOf, verifiedHoldings } from "../store/holdings.js";
import type { Manifest } from "../store/manifest.js";
import type { Piece } from "../store/pieces.js";
import { Moments } from "../store/tables/moments.js";
import { sampledGenerations } from "../store/tables/series-tally.js";
import { AVALANCHE_SLOTS, type Totals } from "../store/tables/tally.js";
import type { RunSequence } from "./run-sequence.js";

export interface ReusedPiece extends Span {
  readonly piece: Piece;
  /** In the larger experiment's conditions. */
  readonly index: number;
}

type Obstacle = "limit" | "series" | "record";

export interface Reuse {
  readonly pieces: readonly ReusedPiece[];
  /** The number of runs that must be done again, by cause. */
  readonly redone: Readonly<Partial<Record<Obstacle, number>>>;
  /** The time that the smaller experiment took. */
  readonly seconds: number;
}

/** The sequence's plan must hold all of the folder's. Changes nothing. */
export async function planReuse(
  dir: string,
  base: Manifest,
  sequence: RunSequence,
  signal?: AbortSignal,
): Promise<Reuse> {
  const larger = enlargement(base.experiment, sequence.plan);
  if ("loss" in larger) throw new RangeError(`expected an enlargement, but ${larger.loss}`);
  const holdings = await verifiedHoldings(dir, base, signal);
  const pieces: ReusedPiece[] = [];
  const redone: Partial<Record<Obstacle, number>> = {};
  for await (const piece of holdings ? piecesOf(holdings, signal) : []) {
    const totals = piece.totals();
    const index = larger.indices[piece.index]!;
    const from = sequence.startOf(index);
    const to = from + totals.runs;
    const gainsRuns = to < sequence.startOf(index + 1);
    const obstacle = larger.recordsAlike
      ? obstacleOf(piece, totals, sequence.plan, gainsRuns)
      : "record";
    if (obstacle) redone[obstacle] = (redone[obstacle] ?? 0) + totals.runs;
    else pieces.push({ from, to, piece, index });
  }
  return { pieces, redone, seconds: holdings?.seconds ?? 0 };
}

function obstacleOf(
  piece: Piece,
  totals: Totals,
  after: Plan,
  gainsRuns: boolean,
): Obstacle | null {
  const before = piece.plan;
  const goesFurther = after.limits.maxGenerations > before.limits.maxGenerations;
  if (goesFurther && metGenerationLimit(totals, before)) return "limit";
  const holdsMore =
    after.limits.maxPopulation !== before.limits.maxPopulation &&
    before.conditions[piece.index]!.grid === "plane";
  if (holdsMore && mayHaveMetPopulationLimit(totals, before)) return "limit";
  if (!after.series) return null;
  if (totals.series) return goesFurther && !totals.series.endings ? "series" : null;
  // Its rows of series-summary.csv can only be copied. The last sample lay at the limit.
  const lastFixed = sampledGenerations(before.limits.maxGenerations).at(-2) ?? -1;
  return gainsRuns || (goesFurther && totals.furthest >= lastFixed) ? "series" : null;
}

function metGenerationLimit({ furthest, avalanches }: Totals, { limits }: Plan): boolean {
  if (furthest >= limits.maxGenerations) return true;
  const sums = avalanches && Moments.restore(avalanches);
  return (
    sums?.read(AVALANCHE_SLOTS.population).count !== sums?.read(AVALANCHE_SLOTS.duration).count
  );
}

/** Observing goes on past the verdict, and leaves most measures empty above the limit. */
function mayHaveMetPopulationLimit(totals: Totals, { limits, observe }: Plan): boolean {
  const lowest = populationLimit(limits, 0);
  if (totals.largest > lowest) return true;
  if (!observe) return false;
  const observed = Moments.restore(totals.observations!);
  for (let slot = 0; slot < observed.slots; slot++) {
    if (observed.read(slot).max > lowest) return true;
  }
  return false;
}

const OBSTACLES: Readonly<Record<Obstacle, string>> = {
  limit: "their conditions met the old limit",
  series: "the folder lacks the totals that series-summary.csv needs of them",
  record: "more is now recorded of each run",
};

export function reuseText(dir: string, { pieces, redone }: Reuse, total: number): string {
  const reused = pieces.reduce((sum, { from, to }) => sum + to - from, 0);
  const again = Object.entries(redone).map(
    ([obstacle, runs]) =>
      ` Redoing ${counted(runs, "run", grouped)}, since ${OBSTACLES[obstacle as Obstacle]}.`,
  );
  const rest = `${grouped(total - reused)} of ${grouped(total)} are to do`;
  return `Extending ${dir}: reusing ${counted(reused, "run", grouped)}; ${rest}.${again.join("")}`;
}
