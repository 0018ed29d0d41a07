// Every key of a config, its form and its default. lifelab.schema.json is generated from this, and
// the descriptions are what editors show.
import { z } from "zod";
import { ALL_STATES, MEASURES } from "../../analysis/observation/measures/index.js";
import { LIMITS } from "../../core/limits.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { CONFIG_LIMITS } from "../limits.js";
import { selectionSchemas } from "./expectation-schema.js";
import {
  listOf,
  onOrOff,
  rangeOf,
  scalar,
  section,
  sweep,
  sweepOf,
  switchable,
  WHOLE_PATTERN,
  whole,
} from "./fields.js";
import { WHOLES } from "./range.js";
import { SOUP_ADVICE, SWEEP_KEYS, sweepCase } from "./sweep-schema.js";
import * as values from "./values.js";

export const DEFAULTS = {
  seed: "1",
  runs: 100,
  series: { runs: 10, every: 1 },
} as const;

function parseTracedRuns(typed: string): number | "all" {
  if (/^\s*all\s*$/i.test(typed)) return "all";
  if (/\d/.test(typed)) return values.parseWhole(typed, { min: 0, max: CONFIG_LIMITS.runs });
  throw new InputError(`expected all or a whole number, not ${quote(typed)}.`);
}

function tracedRuns(file: string): z.ZodType<number | "all"> {
  const pattern = `^(all|All|ALL)$|${WHOLE_PATTERN}`;
  return scalar(parseTracedRuns, { type: ["integer", "string"], minimum: 0, pattern })
    .default(DEFAULTS.series.runs)
    .describe(`How many runs of each condition go into ${file}, or all. Default: 10.`);
}

const series = section("series", {
  runs: tracedRuns("series.csv"),
  every: whole({ min: 1, max: LIMITS.generations })
    .default(DEFAULTS.series.every)
    .describe("Keep every n-th generation, and the last. Default: 1."),
});

const generation = whole({ min: 0, max: LIMITS.farGenerations });
const measure = scalar(values.parseText, {
  examples: [...MEASURES.map(({ name }) => name), ALL_STATES],
});

const observe = section("observe", {
  at: sweepOf(
    generation,
    rangeOf(generation, WHOLES, [CONFIG_LIMITS.observedValues, "generations"]),
  ).describe("The generations: a number, a list, or {from, to, step} or {from, to, factor}."),
  measures: z
    .union([listOf(measure), measure])
    .optional()
    .describe("What to measure besides the population: names, or paths of .js or .mjs files."),
  runs: tracedRuns("observations.csv"),
});

const perturb = section("perturb", {
  flips: whole({ min: 1, max: CONFIG_LIMITS.flips }).describe("Avalanches for each settled run."),
});

/** `keep` and `expect` may also name the columns of the user's `scripts`, and the `ownColumns` of its parts and chances. */
export function configSchema(scripts: readonly string[] = [], ownColumns: readonly string[] = []) {
  const { expectation, keepItem } = selectionSchemas(scripts, ownColumns);
  return section(
    null,
    {
      $schema: z.string().optional().describe("Where editors find this schema."),
      name: scalar(values.parseName, { type: ["string", "number"] })
        .optional()
        .describe("Results go to results/<name>. Default: the file's name."),
      description: scalar(values.parseText)
        .optional()
        .describe("The question that the experiment asks. The report opens with it."),
      ...SWEEP_KEYS,
      cases: sweep(sweepCase)
        .optional()
        .describe("Conditions that a sweep cannot express. Each item overrides the keys above."),
      seed: scalar(values.parseSeed, { type: ["string", "number", "boolean"] })
        .default(DEFAULTS.seed)
        .describe("Text, exactly as typed. Soup ids are <seed>_0, <seed>_1 and so on. Default: 1."),
      max_generations: whole({ min: 1, max: LIMITS.generations })
        .optional()
        .describe(
          "A run that has not settled by then is unsettled. Default: 100000, or, without perturb, the last observed generation if that is less.",
        ),
      max_population: whole({ min: 1, max: LIMITS.population })
        .optional()
        .describe(
          "Plane only. Default: 200000 or ten times the initial population, if that is more.",
        ),
      series: switchable(series, "{runs: 10, every: 1}")
        .optional()
        .describe(
          "Population over time, or false for none. Default: on, except with a range of rules.",
        ),
      census: onOrOff
        .default(false)
        .describe("Count the objects that settled runs leave, in census.csv. Default: false."),
      observe: observe.optional().describe("Measure every run at chosen generations."),
      perturb: perturb.optional().describe("Flip cells of each settled run, one after another."),
      keep: z
        .union([listOf(keepItem), keepItem])
        .optional()
        .describe("Only runs that meet one of these get a row in runs.csv. Default: all do."),
      expect: z
        .union([listOf(expectation), expectation, z.null()])
        .optional()
        .describe("Values that the results must have, or lifelab exits with status 2."),
    },
    {
      ...SOUP_ADVICE,
      at: "It belongs under observe, indented.",
      measures: "It belongs under observe, indented.",
      flips: "It belongs under perturb, indented.",
      workers: "It is a flag, because it does not change the results: --workers.",
      out: "It is a flag, because it does not change the results: --out.",
      output: "Choose the folder with the flag --out.",
    },
  ).meta({ title: "lifelab experiment" });
}

export type Config = z.output<ReturnType<typeof configSchema>>;

/** The JSON Schema for editors, in the draft that most of them read. */
export function jsonSchema(): object {
  return z.toJSONSchema(configSchema(), { io: "input", target: "draft-7" });
}
