// Checks on what a user's JavaScript hands over, where no compiler has looked.
import { inspect } from "node:util";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { didYouMean } from "../../core/support/nearest.js";

/** A kind of value. */
export interface Kind {
  /** To follow "takes". */
  readonly wanted: string;
  accepts(value: unknown): boolean;
}

/** A kind for every option of a type, so that none can be forgotten. */
export type Kinds<Options> = { readonly [key in keyof Options]-?: Kind };

export const text: Kind = { wanted: "a string", accepts: (value) => typeof value === "string" };

export const path: Kind = {
  wanted: "a path",
  accepts: (value) => typeof value === "string" && value !== "" && !value.includes("\0"),
};

export const flag: Kind = {
  wanted: "true or false",
  accepts: (value) => typeof value === "boolean",
};

export const callback: Kind = {
  wanted: "a function",
  accepts: (value) => typeof value === "function",
};

export function whole(min: number, max = Number.MAX_SAFE_INTEGER): Kind {
  return {
    wanted: `a whole number from ${min}${max === Number.MAX_SAFE_INTEGER ? "" : ` to ${max}`}`,
    accepts: (value) => Number.isInteger(value) && Number(value) >= min && Number(value) <= max,
  };
}

/** Not a list, a Map, a URL or a promise, whose contents would go unseen. */
export function isRecord(value: unknown): value is Readonly<Record<string, unknown>> {
  return Object.prototype.toString.call(value) === "[object Object]";
}

/** A value for a message. */
export function describe(value: unknown): string {
  if (typeof value === "string") return quote(value);
  if (typeof value === "function") return "a function";
  if (typeof value !== "object" || value === null) return inspect(value);
  if (Array.isArray(value)) return "an array";
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  return type === "Object" ? "an object" : `${/^[AEIO]/.test(type) ? "an" : "a"} ${type}`;
}

export function check(name: string, value: unknown, kind: Kind): void {
  if (kind.accepts(value)) return;
  throw new InputError(`${name} takes ${kind.wanted}, not ${describe(value)}.`);
}

/** An option that is undefined counts as left out. */
export function checkOptions(
  owner: string,
  options: unknown,
  kinds: Readonly<Record<string, Kind>>,
): void {
  check(owner, options, { wanted: "its options as an object", accepts: isRecord });
  const known = Object.keys(kinds);
  for (const [key, value] of Object.entries(options as object)) {
    if (known.includes(key)) {
      if (value !== undefined) check(key, value, kinds[key]!);
    } else if (known.length === 0) {
      throw new InputError(`${owner} takes no options, and was given ${quote(key)}.`);
    } else {
      const advice = didYouMean(key, known) || ` It takes ${known.join(", ")}.`;
      throw new InputError(`unknown option ${quote(key)} for ${owner}.${advice}`);
    }
  }
}
