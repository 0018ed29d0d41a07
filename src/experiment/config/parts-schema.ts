// The items of `parts`. Their ranges are never listed, since they may have a billion values.
import { z } from "zod";
import { LIMITS } from "../../core/limits.js";
import { InputError } from "../../core/support/input-error.js";
import { CONFIG_LIMITS } from "../limits.js";
import { joinStrides, type Stride } from "../strides.js";
import { listOf, onOrOff, reporting, scalar, section, sweep, text, whole } from "./fields.js";
import { rangeValues, WHOLES } from "./range.js";
import { parseWhole } from "./values.js";

/** A value, a range, or a list of values and ranges. */
function sweptAs(
  value: z.ZodType<number>,
  step: z.ZodType<number>,
  defaultStep = 1,
): z.ZodType<Stride[]> {
  const range = section("a range", { from: value, to: value, step: step.optional() }).transform(
    reporting(({ from, to, step = defaultStep }): Stride => {
      const { length } = rangeValues({ from, to, step }, WHOLES, [CONFIG_LIMITS.runs, "runs"]);
      return [from, step, length];
    }),
  );
  const single = value.transform((only): Stride => [only, 1, 1]);
  return sweep(z.union([single, range])).transform(joinStrides);
}

function degrees(min: number): z.ZodType<number> {
  const parse = (typed: string): number => {
    const value = parseWhole(typed, { min, max: 360 });
    if (value % 90 === 0) return value;
    throw new InputError(`${value} degrees is no multiple of a right angle. Write 90, 180 or 270.`);
  };
  return scalar(parse, { type: ["integer", "string"], multipleOf: 90 });
}

const step = whole({ min: 1, max: LIMITS.coordinate });
const coordinate = scalar(
  (typed) => parseWhole(typed, { min: -LIMITS.coordinate, max: LIMITS.coordinate }),
  { type: ["integer", "string"] },
);

const part = section(
  "a part",
  {
    pattern: text.describe("A built-in name, an apgcode, a file, or RLE."),
    at: z
      .array(sweptAs(coordinate, step).meta({ id: "coordinates" }))
      .length(2, "expected [x, y]. To sweep one of them, write [[0, 1, 2], 5] or [{from, to}, 5].")
      .optional()
      .describe("[x, y]: where the top left of its live cells goes. Default: [0, 0]."),
    turn: sweptAs(degrees(-360), degrees(90), 90)
      .optional()
      .describe("Degrees clockwise, after the flip. Default: 0."),
    flip: sweptAs(onOrOff.transform(Number), step)
      .optional()
      .describe("Whether it is mirrored from left to right. Default: false."),
    advance: sweptAs(whole({ min: 0, max: CONFIG_LIMITS.advance }), step)
      .optional()
      .describe("Generations that it first runs by itself. Default: 0."),
  },
  { x: "Write at: [x, y].", y: "Write at: [x, y].", rle: "Write the RLE as the pattern." },
);

export const parts = listOf(
  part,
  z
    .array(part)
    .min(1, "the list is empty. Add a part, such as {pattern: glider}.")
    .max(CONFIG_LIMITS.parts, `the limit is ${CONFIG_LIMITS.parts} parts.`),
).meta({ id: "parts" });

export type PartConfig = z.output<typeof part>;
