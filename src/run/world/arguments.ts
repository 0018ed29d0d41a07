// Checks the arguments of the API, whose callers may not use TypeScript. The error message of each
// schema names what it accepts, and completes a sentence such as "workers takes ...".
import { inspect } from "node:util";
import { z } from "zod";
import { LIMITS } from "../../core/limits.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { didYouMean } from "../../core/support/nearest.js";
import type { AnalysisOptions } from "./analysis.js";

/** A schema for every option of a type, so that the compiler notices a missing one. */
export type Schemas<Options> = { readonly [key in keyof Options]-?: z.ZodType };

export const text = z.string("a string");
export const path = z.string("a path").regex(/^[^\0]+$/, "a path");
export const flag = z.boolean("true or false");
export const callback = z.custom((value) => typeof value === "function", "a function");
export const abortSignal = z.instanceof(AbortSignal, { error: "an AbortSignal" });

export function whole(min: number, max?: number): z.ZodType<number> {
  const error = `a whole number from ${min}${max === undefined ? "" : ` to ${max}`}`;
  return z
    .int(error)
    .min(min, error)
    .max(max ?? Infinity, error);
}

/** zod's own object schema would accept a Map, a URL or a promise as an object without keys. */
export function isPlainObject(value: unknown): boolean {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** Every option may be left out or undefined. */
export function optionsOf(schemas: z.ZodRawShape): z.ZodObject {
  return z.strictObject(schemas).partial();
}

export const NO_OPTIONS = optionsOf({});
export const ANALYSIS_OPTIONS = optionsOf({
  maxGenerations: whole(0, LIMITS.generations),
  maxPopulation: whole(1, LIMITS.population),
  census: flag,
} satisfies Schemas<AnalysisOptions>);

/** Describes a value for a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return inspect(value);
  if (Array.isArray(value)) return "an array";
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return type === "Object" ? "an object" : `${/^[AEIO]/.test(type) ? "an" : "a"} ${type}`;
}

export function refusal(name: string, wanted: string, value: unknown): InputError {
  return new InputError(`${name} takes ${wanted}, not ${describe(value)}.`);
}

export function check(name: string, value: unknown, schema: z.ZodType): void {
  const issue = schema.safeParse(value).error?.issues[0];
  if (issue) throw refusal(name, issue.message, value);
}

/** `owner` is the function that takes the options. */
export function checkOptions(owner: string, options: unknown, schema: z.ZodObject): void {
  if (!isPlainObject(options)) throw refusal(owner, "its options as an object", options);
  const issue = schema.safeParse(options).error?.issues[0];
  if (!issue) return;
  if (issue.code !== "unrecognized_keys") {
    const option = String(issue.path[0]);
    throw refusal(option, issue.message, (options as Record<string, unknown>)[option]);
  }
  const [key, known] = [issue.keys[0]!, Object.keys(schema.shape)];
  if (known.length === 0) {
    throw new InputError(`${owner} takes no options, and was given ${quote(key)}.`);
  }
  const advice = didYouMean(key, known) || ` It takes ${known.join(", ")}.`;
  throw new InputError(`unknown option ${quote(key)} for ${owner}.${advice}`);
}
