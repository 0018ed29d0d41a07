// The building blocks of the config's schema. The validator sees every value as text (see tree.ts),
// but an editor sees numbers and booleans, so each field also gives its JSON Schema.
import { z } from "zod";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { didYouMean } from "../../core/support/nearest.js";
import { joined, type Limit, rangeValues, type Scale, single, type Values } from "./range.js";
import * as values from "./values.js";
import { explainLine } from "./yaml-mistakes.js";

/** Validation stops after this many issues in one list or map. A message shows fewer. */
const MAX_ISSUES = 50;

/** Wraps a parser for zod, so that an input error from it becomes an issue. */
export function reporting<In, Out>(
  parse: (input: In) => Out,
): (input: In, context: z.RefinementCtx) => Out {
  return (input, context) => {
    try {
      return parse(input);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      context.issues.push({ code: "custom", message: error.message, input });
      return z.NEVER;
    }
  };
}

/** One value. `forEditors` holds the JSON Schema keywords that differ from those of a string. */
export function scalar<T>(parse: (text: string) => T, forEditors: z.GlobalMeta = {}): z.ZodType<T> {
  return z.string().meta(forEditors).transform(reporting(parse));
}

export const WHOLE_PATTERN = "^\\+?\\d+(_\\d+)*(\\.\\d*)?([eE]\\+?\\d+)?$";

export function whole(bounds: values.Bounds): z.ZodType<number> {
  return scalar((text) => values.parseWhole(text, bounds), {
    type: ["integer", "string"],
    minimum: bounds.min,
    maximum: bounds.max,
    pattern: WHOLE_PATTERN,
  });
}

/** A list. Each issue takes much memory in zod, so a list is checked only up to MAX_ISSUES. */
export function listOf<T>(item: z.ZodType<T>, list = z.array(item)): z.ZodType<T[]> {
  const cut = (value: unknown): unknown => {
    if (!Array.isArray(value) || value.length <= MAX_ISSUES) return value;
    let issues = 0;
    const last = value.findIndex(
      (each) => !item.safeParse(each).success && ++issues === MAX_ISSUES,
    );
    return last < 0 ? value : value.slice(0, last + 1);
  };
  return z.preprocess(cut, list);
}

/** One value or a list of them. */
export function sweep<T>(item: z.ZodType<T>): z.ZodType<T[]> {
  const list = z.array(item).min(1, "the list is empty. Give a value, or delete the key.");
  return z.union([item.transform((one) => [one]), listOf(item, list)]);
}

/** Advice for particular unknown keys, such as those that belong in another section. */
export type Advice = Readonly<Record<string, string>>;

export function sameAdvice(keys: readonly string[], advice: string): Advice {
  return Object.fromEntries(keys.map((key) => [key, advice]));
}

/** A map with fixed keys. Its message about unknown keys has one line for each. */
export function section<Shape extends z.ZodRawShape>(
  name: string | null,
  shape: Shape,
  advice: Advice = {},
): z.ZodObject<Shape, z.core.$strict> {
  const known = Object.keys(shape).filter((key) => !key.startsWith("$"));
  const explain = (key: string): string => {
    const choice =
      known.length <= 12
        ? ` The keys are ${known.join(", ")}.`
        : " The manual lists all keys, in docs/reference/config.md.";
    const hint = Object.hasOwn(advice, key) ? ` ${advice[key]}` : didYouMean(key, known) || choice;
    return `unknown key ${quote(key)}${name ? ` in ${name}` : ""}.${hint}`;
  };
  return z.strictObject(shape, {
    error: (issue) =>
      issue.code === "unrecognized_keys"
        ? issue.keys.slice(0, MAX_ISSUES).map(explain).join("\n")
        : undefined,
  });
}

export const text: z.ZodType<string> = scalar(values.parseText);

export const fraction: z.ZodType<number> = scalar(values.parseFraction, {
  type: ["number", "string"],
  minimum: 0,
  maximum: 1,
  pattern: "^[\\d.]+([eE][+-]?\\d+)?\\s*%?$",
});

const SWITCH = {
  type: ["boolean", "string"],
  pattern: "^([Tt]rue|[Ff]alse|[Yy]es|[Nn]o|[Oo]n|[Oo]ff)$",
};

export const onOrOff: z.ZodType<boolean> = scalar(values.parseSwitch, SWITCH);

/** A section that may also be switched on, with its defaults, or off. */
export function switchable<T>(keys: z.ZodType<T>, example: string): z.ZodType<T | false> {
  const parse = (typed: string): T | false => {
    const on = values.switchOf(typed);
    if (on !== null) return on && keys.parse({});
    const cause = `expected false or keys such as ${example}, not ${quote(typed)}.`;
    throw new InputError(explainLine(typed) ?? cause);
  };
  return z.union([keys, scalar(parse, SWITCH), z.null().transform(() => keys.parse({}))]);
}

const factor = scalar(values.parseNumber, { type: ["number", "string"] });

/** `{from, to, step}` or `{from, to, factor}`, within a limit on the number of values. */
export function rangeOf(
  number: z.ZodType<number>,
  scale: Scale,
  limit: Limit,
): z.ZodType<Values<number>> {
  const shape = { from: number, to: number, step: number.optional(), factor: factor.optional() };
  return section("a range", shape, {
    ...sameAdvice(["start", "min"], 'Did you mean "from"?'),
    ...sameAdvice(["stop", "end", "max"], 'Did you mean "to"?'),
  }).transform(reporting((range) => rangeValues(range, scale, limit)));
}

/** A value, a range, or a list of values and ranges. */
export function sweepOf<T>(value: z.ZodType<T>, range: z.ZodType<Values<T>>): z.ZodType<Values<T>> {
  return sweep(z.union([value.transform(single), range])).transform(joined);
}
