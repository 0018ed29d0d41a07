// What each table and column means, in a sentence or two. docs/reference/results.md has the details.
import { OUTCOMES, type Table } from "../../experiment/columns.js";
import type { ExportedColumn } from "./tables.js";

type Meanings = Readonly<Record<string, string>>;

export const TABLE_MEANINGS: Readonly<Record<Table, string>> = {
  summary: "A row for each condition, with the statistics of its runs.",
  runs: "A row for each run, with how it ended.",
  census: "A row for each kind of object that a condition's settled runs leave.",
  growth: "A row for each kind of gun or puffer in a condition's growing runs.",
  series: "A row for each generation of a few runs of each condition.",
  "series-summary": "A row for each sampled generation of a condition, over all its runs.",
  observations: "A row for each observed generation of a few runs of each condition.",
  "observations-summary": "A row for each observed generation of a condition, over all its runs.",
  avalanches: "A row for each cell that was flipped after a run had settled.",
};

const OUTCOME_MEANINGS: Readonly<Record<(typeof OUTCOMES)[number], string>> = {
  extinct: "died out",
  still: "settled into objects that never change",
  oscillating: "settled into a cycle",
  moving: "settled into spaceships alone",
  growing: "grow without end",
  unsettled: "had not settled when a limit stopped them",
};

/** The columns that mean the same in every table. */
const COLUMNS: Meanings = {
  experiment: "The name of the result folder.",
  condition: "The number of the condition, which is one combination of rule, grid and start.",
  pattern: "The pattern, or family of patterns, that the runs start from. Empty for soups.",
  rule: "The rule. In B3/S23, a cell is born with 3 live neighbours, and survives with 2 or 3.",
  grid: "The endless plane, or a surface with its width and height. A torus wraps around.",
  soup_size: "The width and height of the soup, which is a random block of cells to start from.",
  density: "The chance that a cell of the soup starts alive.",
  symmetry: "The symmetry of the soup. C1 is none.",
  soup_states: "The states that the soup's live cells start in, each with equal chance.",
  synchrony: "The chance that a cell follows the rule in a generation.",
  noise: "The chance that a cell is flipped in a generation.",
  lambda: "The share of all possible neighbourhoods for which the rule gives a live cell.",
  run: "The run's number in its result folder. lifelab show DIR --run N replays it.",
  soup_id: "The seed of the run's soup and of its other random choices.",
  generation: "The number of steps since the start.",
  outcome: `How it ended: ${OUTCOMES.join(", ")}.`,
  lifespan: "The first generation of the settled state. Empty if the run is growing or unsettled.",
  period: "The number of generations after which it repeats.",
  dx: "How far a moving run shifts to the right in one period.",
  dy: "How far a moving run shifts down in one period.",
  ships: "The number of spaceships in a settled run on the plane.",
  generations: "The lifespan plus the period, or else the generation at which the run was stopped.",
  initial_population: "The number of live cells at generation 0.",
  final_population: "The number of live cells once it has settled, or where it was stopped.",
  final_density: "The final population divided by the area of a bounded grid.",
  peak_population: "The highest number of live cells in the run.",
  peak_generation: "The first generation with that number.",
  cells: "The start of this member of a family, as RLE.",
  objects: "The objects that the run leaves, each as its apgcode and count.",
  runs: "The number of runs.",
  ...Object.fromEntries(
    OUTCOMES.map((outcome) => [outcome, `The number of runs that ${OUTCOME_MEANINGS[outcome]}.`]),
  ),
  lifespan_min: "The shortest lifespan among the runs that settled.",
  lifespan_max: "The longest lifespan among the runs that settled.",
  longest_run: "The first run with the condition's longest lifespan.",
  lifespan_restricted_mean:
    "The mean lifespan with each unsettled run counted where it was stopped, and so a lower bound.",
  avalanches: "The number of cells that were flipped.",
  avalanche_duration_mean: "The mean duration of the avalanches. Empty if one is unsettled.",
  avalanche_size_mean: "The mean size of the avalanches. Empty if one is unsettled.",
  chains_emptied: "The number of runs whose flips ended early because the grid was empty.",
  chains_cut: "The number of runs whose flips ended early at an unsettled avalanche.",
  active_share: "The share of the runs that have not yet reached their lifespan.",
  apgcode: "The code by which apgsearch and Catagolue know the object.",
  name: "The object's common name in Life, if it has one.",
  count: "How many were found in the condition's runs.",
  share: "The count divided by the number of all objects of the condition.",
  per_run: "The count divided by the number of settled runs. Empty if any run is unsettled.",
  first_run: "The first run that left one.",
  kind: "Whether it is a gun, which stays in place, or a puffer, which moves.",
  velocity: "Its speed and direction. c is one cell in each generation.",
  flip: "The flip's number in its run, from 1. An avalanche is the activity that follows a flip.",
  x: "The flipped cell's column, from 0 at the left.",
  y: "The flipped cell's row, from 0 at the top.",
  duration: "The number of generations until the grid has settled again.",
  size: "The cells that differ from six generations later, summed over the duration.",
  damage: "The number of cells that differ, after the avalanche, from the grid without this flip.",
};

/** What is measured at a generation. */
const MEASURES: Meanings = {
  population: "The number of live cells.",
  density: "The share of the grid's cells that are alive.",
  births: "The number of cells that came alive since the generation before.",
  deaths: "The number of cells that died since the generation before.",
  activity: "Births plus deaths.",
  width: "The width of the smallest rectangle around the live cells.",
  height: "The height of the smallest rectangle around the live cells.",
  clusters: "The number of groups of live cells that touch by an edge or a corner.",
  largest_cluster: "The number of cells in the largest group of touching cells.",
  entropy: "How disordered the grid is, from 0 to 4 bits: the entropy of its 2x2 blocks.",
  damage: "The number of cells that differ from a twin run, which starts with one cell flipped.",
};

/** The endings of the columns that summarize another. */
const STATISTICS: Meanings = {
  mean: "The mean",
  sd: "The standard deviation",
  ci_low: "The lower end of the 95% confidence interval of the mean",
  ci_high: "The upper end of the 95% confidence interval of the mean",
  min: "The lowest value",
  max: "The highest value",
  median: "The median",
  p90: "The 90th percentile",
};
const STATISTIC = new RegExp(`^(.+)_(${Object.keys(STATISTICS).join("|")})$`);

/** The columns whose names hold a number or a count. */
const NUMBERED: readonly (readonly [RegExp, string])[] = [
  [/^part(\d+)_(.+)$/, "The value of $2 for part $1 of the arrangement."],
  [
    /^chance_B(\d+)$/,
    "The chance that a dead cell is born, if its count of live neighbours is a digit of $1.",
  ],
  [
    /^chance_S(\d+)$/,
    "The chance that a live cell survives, if its count of live neighbours is a digit of $1.",
  ],
  [/^state_(\d+)$/, "The number of cells in state $1."],
];

export function meaningOf(
  table: Table,
  { name, isAdded }: Pick<ExportedColumn, "name" | "isAdded">,
): string | undefined {
  const isKey = name === "run" || name === "condition" || name === "generation";
  if ((table === "observations" || table === "series") && !isAdded && !isKey) {
    if (Object.hasOwn(MEASURES, name)) return MEASURES[name];
    return meaningOfNumbered(name) ?? `The value that your script ${name} gives.`;
  }
  if (name === "runs" && table.endsWith("-summary")) {
    return "The number of runs whose value is known at this generation.";
  }
  if (Object.hasOwn(COLUMNS, name)) return COLUMNS[name];
  if (table === "runs" && name.startsWith("observed_")) {
    const measure = name.slice("observed_".length);
    return `The run's mean ${measure} over the observed generations.`;
  }
  const [, subject, statistic] = STATISTIC.exec(name) ?? [];
  if (!subject) return meaningOfNumbered(name);
  const summary = `${STATISTICS[statistic!]} of ${subject}, over the condition's runs.`;
  return subject.startsWith("final_")
    ? summary
    : `${summary} Empty if runs that a limit stopped would bias it.`;
}

function meaningOfNumbered(name: string): string | undefined {
  const [pattern, meaning] = NUMBERED.find(([each]) => each.test(name)) ?? [];
  return pattern && name.replace(pattern, meaning!);
}
