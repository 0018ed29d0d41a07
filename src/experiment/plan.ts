// The plan: an experiment as plain data, from which every run and every table follows.
import type { TableSource } from "../core/rule.js";
import type { RunLimits } from "../core/verdict.js";
import type { ChanceColumn, ExtraAxis } from "./axes.js";
import type { CheckedTable, Value } from "./columns.js";
import type { PlannedStart } from "./starts.js";
import type { Stride } from "./strides.js";

/** The settings that all runs of an experiment share. A feature that is not used has no key. */
export interface Method {
  readonly seed: string;
  readonly limits: RunLimits;
  readonly series: false | { readonly runs: number | "all"; readonly every: number };
  readonly census: boolean;
  readonly observe?: Observing;
  readonly perturb?: { readonly flips: number };
  readonly keep?: readonly KeepItem[];
  /**
   * The chances that the config sets, and `lambda` if it has a range of rules. The conditions alone
   * do not tell: `noise: 0` gives an ordinary condition, and a range gives ordinary rules.
   */
  readonly extraAxes?: readonly ExtraAxis[];
}

/** All that a worker needs of a plan besides its own conditions. `methodOf` derives it. */
export interface MethodWithColumns extends Method {
  /** The columns that the plan's starts add to runs.csv. */
  readonly startColumns: readonly string[];
}

/**
 * A resolved experiment: validated, its sweeps expanded and its patterns read. It is plain JSON,
 * goes into the manifest with each rule table listed once, and alone decides every byte of the result tables.
 */
export interface Plan extends Method {
  readonly name: string;
  /** The question that the experiment asks, in the user's words. */
  readonly description?: string;
  /** What the config called a rule, by its canonical spelling, if that was a name or a file. */
  readonly ruleNames?: Readonly<Record<string, string>>;
  readonly patterns: readonly PlannedPattern[];
  /** Condition number n is at index n - 1. */
  readonly conditions: readonly Condition[];
  readonly expect: readonly Expectation[];
}

export interface Observing {
  readonly at: readonly Stride[];
  /** In the order of their columns. `population` is the first, and scripts are included. */
  readonly measures: readonly string[];
  readonly scripts: readonly Script[];
  readonly runs: number | "all";
}

export interface Script {
  readonly name: string;
  /** Absolute while it runs, and relative in a manifest. It is no part of the experiment's identity. */
  readonly path: string;
  /** The file's SHA-256. */
  readonly digest: string;
  /** The local files that it imports, directly or not. Format 2 did not record them. */
  readonly imports?: readonly { readonly name: string; readonly digest: string }[] | undefined;
}

/**
 * `name` is as the `pattern` column shows it. The live cells are an RLE body or, if they are past the
 * limits on a list, the nodes of a macrocell file.
 */
export type PlannedPattern =
  | { readonly name: string; readonly rle: string }
  | { readonly name: string; readonly macrocell: string };

export interface Condition {
  /** Canonical spellings. */
  readonly rule: string;
  readonly grid: string;
  /** Only if the rule is a table. The conditions of one rule share the object. */
  readonly table?: TableSource;
  readonly start: PlannedStart;
  /** The chances that differ from those of the rule as it is written. See chances.ts. */
  readonly chances?: { readonly [Column in ChanceColumn]?: number };
  /** Runs are numbered from 1 across the experiment. */
  readonly firstRun: number;
  readonly runs: number;
}

/** A canonical value or a range. Null is an empty field, and a bare `torus` is any torus. */
export type Wanted = Value | { readonly min?: number; readonly max?: number };

/** One expected value, or range, of one column in the rows that `where` selects. */
export interface Expectation {
  readonly table: CheckedTable;
  readonly where: Readonly<Record<string, Value>>;
  readonly column: string;
  readonly expected: Wanted;
  /** File and line, for messages. */
  readonly source: string;
}

/** Keeps the runs that pass all tests and leave the object. With `top`, only the highest of them. */
export interface KeepItem {
  readonly tests: readonly (readonly [column: string, wanted: Wanted])[];
  readonly has?: Sought;
  readonly top?: { readonly count: number; readonly by: string };
}

/** An object, gun or puffer to look for. One that was given by name is looked for only in Life. */
export interface Sought {
  readonly apgcode: string;
  readonly named: boolean;
}
