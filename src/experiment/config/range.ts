// Ranges of numbers: `{from, to, step}` and `{from, to, factor}`. A range is counted before its
// values are listed, so that one past the limit is refused quickly.
import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";
import { roundFraction } from "../../core/support/rounding.js";

/** The values of a swept key, or of one of its items. They can be counted without being listed. */
export interface Values<T> {
  readonly length: number;
  all(): T[];
  /** A warning, such as that the steps miss the end of the range. */
  readonly notice?: string | undefined;
}

export function single<T>(value: T): Values<T> {
  return { length: 1, all: () => [value] };
}

export function mapped<T, U>(values: Values<T>, change: (value: T) => U): Values<U> {
  return { ...values, all: () => values.all().map(change) };
}

export function joined<T>(swept: readonly Values<T>[]): Values<T> {
  return {
    length: swept.reduce((sum, { length }) => sum + length, 0),
    all: () => swept.flatMap((values) => values.all()),
    notice: swept.find(({ notice }) => notice)?.notice,
  };
}

/** From `from` up to and including `to`. */
export interface Range {
  readonly from: number;
  readonly to: number;
  readonly step?: number | undefined;
  readonly factor?: number | undefined;
}

/** The kind of number in a range: fractions or whole numbers. */
export interface Scale {
  /** Values are multiplied by this and stepped as integers, so rounding errors do not add up. */
  readonly units: number;
  round(value: number): number;
  readonly defaultStep?: number;
  /** A typical step, for messages. */
  readonly example: number;
}

/** The most values that a range may have, and what a message calls them. */
export type Limit = readonly [max: number, noun: string];

export const FRACTIONS: Scale = { units: 1e15, round: roundFraction, example: 0.1 };
export const WHOLES: Scale = { units: 1, round: Math.round, defaultStep: 1, example: 10 };

export function rangeValues(range: Range, scale: Scale, limit: Limit): Values<number> {
  const { from, to, factor, step = scale.defaultStep } = range;
  if (from > to) throw new InputError(`the range runs backwards. Write from: ${to}, to: ${from}.`);
  if (factor !== undefined && range.step !== undefined) {
    throw new InputError("a range takes a step or a factor, not both. Delete one.");
  }
  if (factor !== undefined) return geometric(from, to, factor, scale, limit);
  if (step === undefined) {
    throw new InputError(`step is missing. Add step: ${scale.example}, or factor: 2.`);
  }
  return arithmetic(from, to, step, scale, limit);
}

function arithmetic(
  from: number,
  to: number,
  step: number,
  { units, round, example }: Scale,
  limit: Limit,
): Values<number> {
  if (step === 0) {
    throw new InputError(`a step of 0 never reaches the end. Write one such as ${example}.`);
  }
  const inUnits = (value: number): number => Math.round(value * units);
  const [first, end, stride] = [inUnits(from), inUnits(to), inUnits(step)];
  // A step such as 0.3333333333333333 is itself rounded, and is still meant to reach the end.
  const length = Math.floor((end - first) / stride + (units > 1 ? 1e-9 : 0)) + 1;
  checkLength(length, limit, "step");
  const at = (i: number): number => round(Math.min(first + i * stride, end) / units);
  const last = at(length - 1);
  return {
    length,
    all: () => Array.from({ length }, (_, i) => at(i)),
    notice:
      last === round(to) ? undefined : `steps of ${step} miss ${to}, so the range ends at ${last}.`,
  };
}

function geometric(
  from: number,
  to: number,
  factor: number,
  { round }: Scale,
  limit: Limit,
): Values<number> {
  if (from === 0) {
    throw new InputError(
      "a range with a factor cannot start at 0. List 0 by itself, and start above it.",
    );
  }
  if (!(factor > 1)) {
    throw new InputError(`a factor of ${factor} never reaches the end. Write one above 1.`);
  }
  const steps = Math.floor(Math.log(to / from) / Math.log(factor)) + 1;
  checkLength(steps, limit, "factor");
  // Rounding may bring one more value within the end, or give the same value twice.
  const all = (): number[] => {
    const values = Array.from({ length: steps + 1 }, (_, i) => round(from * factor ** i));
    return [...new Set(values)].filter((value) => value <= round(to));
  };
  return { length: all().length, all };
}

function checkLength(length: number, [max, noun]: Limit, key: string): void {
  if (length <= max) return;
  throw new InputError(
    `the range is past the limit of ${grouped(max)} ${noun}. Use a larger ${key}.`,
  );
}
