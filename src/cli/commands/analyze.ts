import { LIMITS } from "../../core/limits.js";
import { DEFAULT_LIMITS } from "../../core/verdict.js";
import { type AnalysisRequest, printAnalyses } from "../analyze/print.js";
import { loadSubjects } from "../analyze/subjects.js";
import { defineCommand, EXIT } from "../command.js";
import { integerFlag, runFlag } from "../flags.js";
import { checkIsPattern, type PatternFlags, withPatternFlags } from "../pattern-flags.js";
import { showingProgress } from "../progress.js";
import { warn } from "../terminal.js";

export const command = defineCommand({
  options: (parser) =>
    withPatternFlags(parser)
      .positional("patterns", {
        type: "string",
        array: true,
        describe:
          "Built-in names, files, globs, - for standard input, apgcodes, soup:ID or families",
        // yargs takes a lone "-" for a missing value, and puts the default in its place.
        default: ["-"],
        defaultDescription: "none",
      })
      .options({
        "max-generations": integerFlag(
          "max-generations",
          `Give up after this generation [default: ${DEFAULT_LIMITS.maxGenerations}]`,
          { min: 0, max: LIMITS.generations },
        ),
        "max-population": integerFlag(
          "max-population",
          "On the plane, give up above this population [default: 200000, or 10x the initial one]",
          { min: 1, max: LIMITS.population },
        ),
        run: runFlag("With a result folder in place of patterns: a run's number, or longest"),
        "no-census": {
          type: "boolean",
          describe: "Do not name the objects, ships or sources of growth",
        },
        json: { type: "boolean", describe: "Print one JSON object a line" },
      })
      .example("$0 r-pentomino", "A built-in pattern")
      .example("$0 polyominoes:5", "A line for each member of a family")
      .example("$0 results/hunt --run longest", "One run of a result folder")
      .example("$0 '*.rle' --grid torus:64x64 --json", "Files on a torus, for a script"),

  run: (args) => analyzeAll(args.patterns, args),
});

export interface Flags extends PatternFlags {
  readonly maxGenerations?: number | undefined;
  readonly maxPopulation?: number | undefined;
  readonly run?: number | "longest" | undefined;
  readonly noCensus?: boolean | undefined;
  readonly json?: boolean | undefined;
}

async function analyzeAll(references: readonly string[], flags: Flags): Promise<number> {
  if (flags.run !== undefined) {
    // Only --run needs the store, which takes as long to load as the rest of this command.
    const { analyzeRun } = await import("../analyze/one-run.js");
    await analyzeRun(references, flags.run, flags);
    return EXIT.ok;
  }
  references.forEach(checkIsPattern);
  const subjects = await loadSubjects(references, flags);
  if (flags.margin && !(flags.grid && "fit" in flags.grid)) {
    warn("--margin has no effect unless --grid is a bare torus or box.");
  }
  if (flags.maxPopulation !== undefined && subjects.every(({ grid }) => grid.kind !== "plane")) {
    warn("--max-population has no effect on a bounded grid.");
  }
  const request: AnalysisRequest = {
    limits: {
      maxGenerations: flags.maxGenerations ?? DEFAULT_LIMITS.maxGenerations,
      maxPopulation: flags.maxPopulation ?? null,
    },
    census: !flags.noCensus,
    json: flags.json ?? false,
  };
  await showingProgress("Analyzing", (activity) => printAnalyses(subjects, request, activity));
  return EXIT.ok;
}
