// The keys that define conditions. They may be at the top level and in each item of `cases`, so
// their defaults are applied later, in sweeps.ts.
import { z } from "zod";
import { gridOf, SURFACES, type Surface } from "../../core/grid.js";
import { LIMITS } from "../../core/limits.js";
import { type GridSpec, parseGrid, parseSize, type Size } from "../../core/notation/parse-grid.js";
import { parseSymmetry, SYMMETRIES, soupStates } from "../../core/soup.js";
import { InputError } from "../../core/support/input-error.js";
import { roundFraction } from "../../core/support/rounding.js";
import { CHANCE_AXES, type ChanceKey } from "../axes.js";
import { CONFIG_LIMITS } from "../limits.js";
import {
  type Advice,
  fraction,
  listOf,
  rangeOf,
  reporting,
  sameAdvice,
  scalar,
  section,
  sweep,
  sweepOf,
  switchable,
  text,
  whole,
} from "./fields.js";
import { parts } from "./parts-schema.js";
import { FRACTIONS, joined, mapped, type Values, WHOLES } from "./range.js";
import { parseText, parseWhole } from "./values.js";

const MAX_CONDITIONS = [LIMITS.conditions, "conditions"] as const;

const fractions = sweepOf(
  fraction.transform(roundFraction),
  rangeOf(fraction, FRACTIONS, MAX_CONDITIONS),
).meta({ id: "fractions" });

const SIDES = { min: 1, max: LIMITS.gridSide };
const sideRange = rangeOf(whole(SIDES), WHOLES, MAX_CONDITIONS).meta({ id: "sideRange" });

function sidesOf(kind: Surface): z.ZodType<Values<number>> {
  const parse = (typed: string): number => {
    if (!/\d\s*x\s*\d/i.test(typed)) return parseWhole(typed, SIDES);
    throw new InputError(
      `the side of a square is one number. Write ${kind}:${typed}, with no space.`,
    );
  };
  return sweepOf(scalar(parse, { type: ["integer", "string"] }), sideRange);
}

const squareGrids = section(
  "a grid",
  Object.fromEntries(SURFACES.map((kind) => [kind, sidesOf(kind).optional()])),
  sameAdvice(
    ["from", "to", "step", "factor", "size", "width", "height"],
    "Write torus:64x48, or for squares {torus: {from: 16, to: 512, factor: 2}}.",
  ),
).transform(
  reporting((byKind): Values<GridSpec> => {
    const kinds = SURFACES.filter((kind) => byKind[kind]);
    if (kinds.length === 0) throw new InputError("no grid is named. Write {torus: [16, 32]}.");
    return joined(kinds.map((kind) => mapped(byKind[kind]!, (n) => gridOf(kind, n))));
  }),
);

const rule = scalar(parseText, { examples: ["B3/S23", "highlife", "R5,C0,M1,S34..58,B34..45,NM"] });

const ruleRange = section(
  "a range of rules",
  {
    min: rule.describe("The transitions that every rule of the range has."),
    max: rule.describe("The transitions that a rule of the range may have."),
    sample: whole({ min: 1, max: LIMITS.rules })
      .optional()
      .describe("Draw this many of them, by the seed. Default: take all."),
  },
  { from: 'Did you mean "min"?', to: 'Did you mean "max"?' },
);

/** A map without any key of a range, such as `{birth: 3}`, is an attempt to write one rule. */
function refuseOtherMaps(value: unknown): unknown {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return value;
  if (Object.keys(value).some((key) => /^(min|max|sample|from|to)/i.test(key))) return value;
  throw new InputError(
    "a rule is one value, with no space after a colon: B3/S23 for birth on 3 and survival on 2 " +
      "or 3, a name, or a .rules file. Keys and values are only for a range, {min, max}.",
  );
}

const chances = Object.fromEntries(
  CHANCE_AXES.map(({ column, about }) => [column, fractions.optional().describe(about)]),
) as Record<ChanceKey, z.ZodOptional<typeof fractions>>;

const FOR_ALL_CASES = [
  "seed",
  "max_generations",
  "max_population",
  "census",
  "series",
  "observe",
  "perturb",
];

const soup = section(
  "soup",
  {
    size: sweepOf(
      scalar(parseSize, { examples: ["16x16"] }),
      sideRange.transform((range) => mapped(range, (n): Size => ({ width: n, height: n }))),
    )
      .optional()
      .describe("The random block. Default: all of a bounded grid, 16x16 on the plane."),
    density: fractions
      .optional()
      .describe("The chance that a cell is alive: 0.2, 20%, or {from, to, step}. Default: 0.5."),
    symmetry: sweep(scalar(parseSymmetry, { examples: [...SYMMETRIES] }))
      .optional()
      .describe("One of apgsearch's symmetries. Default: C1, which is none."),
    states: sweep(whole({ min: 1, max: LIMITS.states - 1 }))
      .transform(reporting(soupStates))
      .optional()
      .describe("Each live cell gets one of these states, with equal chance. Default: 1."),
  },
  sameAdvice(
    [...FOR_ALL_CASES, "rule", "grid", "runs", "chances", ...Object.keys(chances)],
    "It belongs at the top level, unindented.",
  ),
);

const inlinePattern = section(
  "a pattern",
  {
    name: scalar(parseText, { type: ["string", "number"] }).describe("For the pattern column."),
    rle: z.string().optional().describe("The cells as RLE, with or without a header."),
    cells: z
      .union([z.string(), listOf(z.string())])
      .optional()
      .describe("The cells as rows of . and O."),
    parts: parts
      .optional()
      .describe("Patterns placed together. A list or a range in one makes a family."),
  },
  { rule: "Use the top-level key, or an RLE header.", grid: "Use the top-level key." },
);

/** YAML reads `collisions: glider+block`, with a space, as a key and a value. */
function refuseSplitName(value: unknown): unknown {
  const [key = "", ...others] = Object.keys(value ?? {});
  if (others.length > 0 || !/^(collision|filling|polyomino|polyplet)/i.test(key)) return value;
  throw new InputError(
    "a family is one value, with no space after the colon, as in polyominoes:4 or collisions:glider+block.",
  );
}

const patternMap = z.preprocess(reporting(refuseSplitName), inlinePattern);

export const SWEEP_KEYS = {
  rule: sweep(z.union([rule, z.preprocess(reporting(refuseOtherMaps), ruleRange)]))
    .meta({ id: "rules" })
    .optional()
    .describe(
      "Notation, a name, a .rule or .rules file, or {min, max}. Default: each pattern's own, else B3/S23.",
    ),
  grid: sweepOf(scalar(parseGrid, { examples: ["plane", "torus:64x64", "box:64x64"] }), squareGrids)
    .meta({ id: "grids" })
    .optional()
    .describe(
      "plane, torus:WxH, box:WxH, another surface, or {torus: sides}. Default: each pattern's own, else plane.",
    ),
  soup: switchable(soup, "{density: 0.5}")
    .meta({ id: "soup" })
    .optional()
    .describe("Random starts."),
  patterns: z
    .union([listOf(z.union([text, patternMap])), text, patternMap, z.null()])
    .meta({ id: "patterns" })
    .optional()
    .describe(
      "Built-in names, apgcodes, families, files and globs relative to this file, inline cells, or parts.",
    ),
  margin: whole({ min: 0, max: LIMITS.gridSide })
    .optional()
    .describe("Dead cells on each side of a pattern, on a grid without a size. Default: 0."),
  runs: whole({ min: 1, max: CONFIG_LIMITS.runs })
    .optional()
    .describe("Runs of each condition that has soups or random updates. Default: 100."),
  ...chances,
  chances: z
    .record(z.string(), fractions)
    .meta({ id: "chances", propertyNames: { pattern: "^[BSbs][0-8]+$" } })
    .optional()
    .describe(
      "By B or S and counts of neighbours, as in S23: the chance that such a cell is alive next.",
    ),
};

export const SOUP_ADVICE: Advice = sameAdvice(
  Object.keys(soup.shape),
  "It belongs under soup, indented.",
);

export const sweepCase = section("a case", SWEEP_KEYS, {
  ...SOUP_ADVICE,
  ...sameAdvice(FOR_ALL_CASES, "It applies to all cases, and belongs at the top level."),
});

export type SweepConfig = z.output<typeof sweepCase>;
export type SoupConfig = z.output<typeof soup>;
export type InlinePattern = z.output<typeof inlinePattern>;
export type RuleRangeConfig = z.output<typeof ruleRange>;
