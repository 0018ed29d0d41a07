// What a user should know before trusting or opening a finished folder.
import { counted, grouped, percent } from "../core/support/messages.js";
import { isRandom } from "../experiment/chances.js";
import type { Value } from "../experiment/columns.js";
import { SPREADSHEET_ROWS } from "../experiment/limits.js";
import { lastOf } from "../experiment/strides.js";
import type { CompleteManifest, Unsettled } from "./manifest.js";
import { runsInFolder } from "./shards.js";
import { entriesOf } from "./tables/file-names.js";

/** Explains a lifespan that `restrictedMeanText` wrote. */
export const RESTRICTED_MEAN_NOTE =
  "A mean lifespan with + is a lower bound: it counts each unsettled run at the generation where it stopped.";

export const RANDOM_UPDATES_ADVICE =
  "Under random updates a run may never settle, so add observe to measure it as it goes.";

/** `451+`. */
export function restrictedMeanText(mean: number): string {
  return `${Math.floor(mean)}+`;
}

/** The warnings about a complete folder. */
export function caveatsOf(manifest: CompleteManifest): string[] {
  const { experiment, shard, unsettled } = manifest;
  const { observe, limits, conditions } = experiment;
  const runs = runsInFolder(experiment, shard);
  // Under noise no run can settle, whatever the limit.
  const noisy = runsInFolder({ conditions: conditions.filter((it) => it.chances?.noise) }, shard);
  // A run that is observed has done its job once it reaches the last observed generation.
  const isLimitIntended = observe && limits.maxGenerations <= lastOf(observe.at);
  const stopped = isLimitIntended ? 0 : unsettled.max_generations - noisy;
  const mayNeverSettle = !observe && conditions.some((it) => isRandom(it) && !it.chances?.noise);
  const text = (limit: keyof Unsettled, value: number | null, count: number): string[] => {
    if (count <= 0) return [];
    const all = `${counted(runs - noisy, "run", grouped)}${noisy > 0 ? " without noise" : ""}`;
    return [
      `${grouped(count)} of ${all} (${percent(count, runs - noisy)}) ${count === 1 ? "is" : "are"} ` +
        `unsettled, stopped by ${limit}${value === null ? "" : ` (${value})`}. ` +
        `Raise ${limit} to follow them further.` +
        (mayNeverSettle && limit === "max_generations" ? ` ${RANDOM_UPDATES_ADVICE}` : ""),
    ];
  };
  return [
    ...text("max_generations", limits.maxGenerations, stopped),
    ...text("max_population", limits.maxPopulation, unsettled.max_population),
    ...overlongTexts(manifest),
  ];
}

/** The columns of summary.csv that tell how chains of avalanches ended. */
type ChainCounts = {
  readonly [Column in "runs" | "unsettled" | "chains_emptied" | "chains_cut"]?: Value;
};

/** How many chains ended early and why, from rows of summary.csv. Null if none did. */
export function earlyChainsText(rows: readonly ChainCounts[]): string | null {
  const total = (column: keyof ChainCounts): number =>
    rows.reduce((sum, row) => sum + Number(row[column] ?? 0), 0);
  const causes = [
    [total("chains_emptied"), "on an empty grid"],
    [total("chains_cut"), "at an avalanche that did not settle within max_generations"],
    [total("unsettled"), "before the first flip, since the run did not settle"],
  ] as const;
  const early = causes.reduce((sum, [count]) => sum + count, 0);
  if (early === 0) return null;
  const clauses = causes.flatMap(([count, why]) => (count > 0 ? `${grouped(count)} ${why}` : []));
  const means =
    total("chains_cut") > 0
      ? " A condition with an unsettled avalanche has no avalanche means. Raise max_generations to get them."
      : "";
  const chains = counted(total("runs"), "chain", grouped);
  return `${grouped(early)} of ${chains} of avalanches ended early: ${clauses.join("; ")}.${means}`;
}

function overlongTexts({ files, shard }: CompleteManifest): string[] {
  return entriesOf(files)
    .filter(([, { rows }]) => !shard && rows + 1 > SPREADSHEET_ROWS)
    .map(
      ([name, { rows }]) =>
        `${name} has ${grouped(rows + 1)} rows, and a spreadsheet opens only the first ` +
        `${grouped(SPREADSHEET_ROWS)}. lifelab export --to xlsx continues it on further sheets.`,
    );
}
