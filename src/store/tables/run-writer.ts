import type { ConditionFields } from "../../experiment/axes.js";
import { CONDITION_COLUMNS } from "../../experiment/columns.js";
import { type NamedMeasure, runMeasuresOf, type Trial } from "../../experiment/measures.js";
import type { Condition, MethodWithColumns } from "../../experiment/plan.js";
import { hasIds, idOf } from "../../experiment/runs.js";
import { columnsOfStart } from "../../experiment/starts.js";
import { formatNumber, type Value } from "./csv.js";
import { encodeFields, type RowBuffer } from "./row-buffer.js";

const MOST_CACHED_FRACTIONS = 4096;
const ZERO = 0x30;

/** Writes one condition's rows of runs.csv. */
export class RunWriter {
  /** The bytes that all rows share, before and after the number that ends `soup_id`. */
  private readonly beforeSoupNumber: Uint8Array;
  private readonly afterSoupNumber: Uint8Array;
  private readonly hasIds: boolean;
  private readonly measures: readonly NamedMeasure[];
  private readonly fractions = new Map<number, string>();

  constructor(
    method: MethodWithColumns,
    private readonly condition: Condition,
    private readonly fields: ConditionFields,
    private readonly out: RowBuffer,
  ) {
    this.hasIds = hasIds(condition);
    this.measures = runMeasuresOf(method, columnsOfStart(condition, method));
    const constants = CONDITION_COLUMNS.map((column) => fields[column]);
    const bytes = encodeFields([...constants, this.hasIds ? idOf(method.seed, 0) : null]);
    // The id's last character is its number. A closing quote may follow it, and a comma does.
    const split = this.hasIds ? bytes.lastIndexOf(ZERO) : bytes.length;
    this.beforeSoupNumber = bytes.subarray(0, split);
    this.afterSoupNumber = bytes.subarray(split + 1);
  }

  write(run: number, trial: Trial): void {
    this.begin(run);
    for (const [, measure] of this.measures) this.field(measure.of(trial));
    this.out.endRow();
  }

  /** Writes the row of a run whose values were saved, as `RankedRun` saves them. */
  writeSaved(run: number, saved: Readonly<Record<string, Value>>): void {
    const values: Record<string, Value | undefined> = { ...this.fields, ...saved };
    this.begin(run);
    for (const [name] of this.measures) this.field(values[name] ?? null);
    this.out.endRow();
  }

  private begin(run: number): void {
    const { out } = this;
    out.number(run);
    out.append(this.beforeSoupNumber);
    if (this.hasIds) out.digits(run - this.condition.firstRun);
    out.append(this.afterSoupNumber);
  }

  private field(value: Value): void {
    if (typeof value === "string") this.out.word(value);
    else if (value === null || Number.isInteger(value)) this.out.number(value);
    else this.out.word(this.formatFraction(value));
  }

  /** This is cached: it takes as long as the rest of the row, and a small grid has few densities. */
  private formatFraction(fraction: number): string {
    let text = this.fractions.get(fraction);
    if (text === undefined) {
      text = formatNumber(fraction);
      if (this.fractions.size < MOST_CACHED_FRACTIONS) this.fractions.set(fraction, text);
    }
    return text;
  }
}
