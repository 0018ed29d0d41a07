// The columns of the result tables, in the order of the files. Scripts rely on them, so a release
// may add columns at the end but never renames or moves one.

export const CONDITION_COLUMNS = [
  "condition",
  "pattern",
  "rule",
  "grid",
  "soup_size",
  "density",
  "symmetry",
] as const;

export const OUTCOMES = [
  "extinct",
  "still",
  "oscillating",
  "moving",
  "growing",
  "unsettled",
] as const;

/** The columns of runs.csv that say how a run went, rather than which run it was. */
export const VERDICT_COLUMNS = [
  "outcome",
  "lifespan",
  "period",
  "dx",
  "dy",
  "ships",
  "generations",
  "initial_population",
  "final_population",
  "final_density",
  "peak_population",
  "peak_generation",
] as const;

export const RUN_COLUMNS = ["run", ...CONDITION_COLUMNS, "soup_id", ...VERDICT_COLUMNS] as const;

export const SUMMARY_COLUMNS = [
  ...CONDITION_COLUMNS,
  "runs",
  ...OUTCOMES,
  "lifespan_mean",
  "lifespan_sd",
  "lifespan_ci_low",
  "lifespan_ci_high",
  "lifespan_min",
  "lifespan_median",
  "lifespan_p90",
  "lifespan_max",
  "longest_run",
  "final_population_mean",
  "final_population_sd",
  "final_density_mean",
  "final_density_ci_low",
  "final_density_ci_high",
] as const;

export const SERIES_COLUMNS = ["run", "condition", "generation", "population"] as const;

export const SERIES_SUMMARY_COLUMNS = [
  "condition",
  "generation",
  "runs",
  "population_mean",
  "population_sd",
  "population_min",
  "population_max",
  "active_share",
] as const;

export const CENSUS_COLUMNS = [
  "condition",
  "apgcode",
  "name",
  "count",
  "share",
  "per_run",
  "first_run",
] as const;

/** Each table's columns, by the name of its file without `.csv`. */
export const COLUMNS = {
  runs: RUN_COLUMNS,
  summary: SUMMARY_COLUMNS,
  series: SERIES_COLUMNS,
  "series-summary": SERIES_SUMMARY_COLUMNS,
  census: CENSUS_COLUMNS,
} as const;

export type Table = keyof typeof COLUMNS;
export type Column<T extends Table = Table> = (typeof COLUMNS)[T][number];

/** The columns that hold text, in whichever table. All others hold numbers. */
export const TEXT_COLUMNS: ReadonlySet<string> = new Set<Column>([
  "pattern",
  "rule",
  "grid",
  "soup_size",
  "symmetry",
  "soup_id",
  "outcome",
  "apgcode",
  "name",
]);
