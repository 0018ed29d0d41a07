// The schemas of the items of `expect` and `keep`. Their keys are the columns of the result tables.

import { z } from "zod";
import { InputError } from "../../core/support/input-error.js";
import { roundFraction } from "../../core/support/rounding.js";
import { COUNTS_COLUMN } from "../axes.js";
import { CHECKED_TABLES, everyColumn, isTextColumn, type Value } from "../columns.js";
import { CONFIG_LIMITS } from "../limits.js";
import { PART_COLUMN } from "../starts/parts.js";
import { scalar, section, whole } from "./fields.js";
import { parseNumber, parseText } from "./values.js";

const number = scalar((text) => roundFraction(parseNumber(text)), { type: ["number", "string"] });
// Text is put in its canonical spelling later, when the plan's patterns and rule files are known.
const text = scalar(parseText, { type: ["string", "number"] });
const bounds = section(
  "a range",
  { min: number.optional(), max: number.optional() },
  {
    from: 'Did you mean "min"?',
    to: 'Did you mean "max"?',
  },
);

export type Wanted = Value | z.output<typeof bounds>;

const textOrEmpty = z.union([text, z.null()]).meta({ id: "text" });
const numberOrEmpty = z.union([number, z.null()]).meta({ id: "number" });
const numberOrRange = z.union([number, bounds, z.null()]).meta({ id: "numberOrRange" });

function byColumn<T>(
  columns: readonly string[],
  ofNumbers: z.ZodType<T>,
  scripts: readonly string[] = [],
): Record<string, z.ZodOptional<z.ZodType<T | string | null>>> {
  const [forText, forNumbers] = [textOrEmpty.optional(), ofNumbers.optional()];
  return Object.fromEntries(
    columns.map((column) => [
      column,
      isTextColumn(column) && !scripts.includes(column) ? forText : forNumbers,
    ]),
  );
}

/** `where` selects rows, and `wanted` has the values that their columns must have. */
export interface ExpectationConfig {
  readonly where: Readonly<Record<string, Value>>;
  readonly wanted: Readonly<Record<string, Wanted>>;
}

export interface KeepConfig extends ExpectationConfig {
  readonly has: string | undefined;
  readonly top: number | undefined;
  readonly by: string | undefined;
}

const ADVICE = { size: 'Did you mean "soup_size"?', seed: 'Did you mean "soup_id"?' };

/** The column `size` is an avalanche's. A value such as 16x16 was meant for `soup_size`. */
function sizeIn(columns: readonly string[]): Record<string, z.ZodType<unknown>> {
  const parse = (typed: string): number => {
    if (typed.includes("x"))
      throw new InputError(`size is the size of an avalanche. ${ADVICE.size}`);
    return parseNumber(typed);
  };
  const size = z.union([scalar(parse, { type: ["number", "string"] }), z.null()]).optional();
  return columns.includes("size") ? { size } : {};
}

/** Lets an editor accept the columns of states, and of a user's scripts, parts and chances, whose names it cannot know. */
const OWN_COLUMNS = {
  patternProperties: {
    "^observed_|_(mean|sd)$|^state_\\d+$": {},
    [PART_COLUMN.source]: {},
    [COUNTS_COLUMN.source]: {},
  },
};

export function selectionSchemas(
  scripts: readonly string[],
  ownColumns: readonly string[],
): {
  expectation: z.ZodType<ExpectationConfig>;
  keepItem: z.ZodType<KeepConfig>;
} {
  const all = [...everyColumn(CHECKED_TABLES, scripts), ...ownColumns];
  const ofRuns = [...everyColumn(["runs"], scripts), "lambda", ...ownColumns];
  const whereOf = (columns: readonly string[]): z.ZodType<object | undefined> =>
    section("where", { ...byColumn(columns, numberOrEmpty), ...sizeIn(columns) }, ADVICE)
      .meta(OWN_COLUMNS)
      .optional()
      .describe("The rows to look at, by column. Default: all rows.");

  const expectation = section("expect", {
    where: whereOf(all),
    ...byColumn(all, numberOrRange, scripts),
  })
    .meta(OWN_COLUMNS)
    .transform(({ where = {}, ...wanted }) => ({ where, wanted }) as ExpectationConfig);
  const keepItem = section("keep", {
    where: whereOf(ofRuns),
    has: text.optional().describe("An object that the run leaves, by name or apgcode."),
    top: whole({ min: 1, max: CONFIG_LIMITS.top })
      .optional()
      .describe("Only this many runs of each condition, those that are highest in `by`."),
    by: text.optional().describe("A column of numbers. Default: lifespan."),
    ...byColumn(ofRuns, numberOrRange),
  })
    .meta(OWN_COLUMNS)
    .transform(
      ({ where = {}, has, top, by, ...wanted }) => ({ where, wanted, has, top, by }) as KeepConfig,
    );
  return { expectation, keepItem };
}
