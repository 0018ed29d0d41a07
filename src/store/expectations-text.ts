// Puts a check into words, for the terminal and for a JUnit file.
import { describeWhere } from "../experiment/selection.js";
import type { Check } from "./expectations.js";
import { formatNumber, type Value } from "./tables/csv.js";

function textOf(value: Value): string {
  return typeof value === "number" ? formatNumber(value) : (value ?? "empty");
}

/** What is checked, such as `lifespan of pattern r-pentomino`. */
export function subjectOf({ expectation: { column, where } }: Check): string {
  return Object.keys(where).length === 0 ? column : `${column} of ${describeWhere(where)}`;
}

export function expectedOf({ expectation: { expected } }: Check): string {
  if (expected === null || typeof expected !== "object") return textOf(expected);
  const { min, max } = expected;
  if (min === undefined) return `at most ${textOf(max!)}`;
  return max === undefined ? `at least ${textOf(min)}` : `${textOf(min)} to ${textOf(max)}`;
}

/** What all rows had if the check passed, and what the first wrong one had if it failed. */
export function measuredOf({ status, misses, lowest, highest }: Check): string {
  if (status === "unmatched") return "no row";
  if (status === "failed") return textOf(misses[0]!.measured);
  return lowest === highest ? textOf(lowest) : `${textOf(lowest)} to ${textOf(highest)}`;
}

/** The whole message of a check that did not pass. */
export function explainCheck(check: Check): string {
  const { expectation, rows, failures, misses } = check;
  const { source, table, where } = expectation;
  if (check.status === "unmatched") {
    const lack = Object.keys(where).length === 0 ? "rows" : `row with ${describeWhere(where)}`;
    return (
      `${source}: this expectation matches nothing: ${table}.csv has no ${lack}. ` +
      "Change where, or expect a count such as extinct: 0."
    );
  }
  const measured = misses.map((miss) => `${textOf(miss.measured)} (${miss.row})`).join(", ");
  const why = whyUnknown(check);
  const more = failures > misses.length ? ", ..." : "";
  const share = rows > 1 ? `; ${failures} of ${rows} rows of ${table}.csv disagree` : "";
  return `${source}: ${subjectOf(check)}: expected ${expectedOf(check)}, measured ${measured}${more}${share}${why}`;
}

function whyUnknown({ expectation, misses, isHiddenByUnsettled }: Check): string {
  if (isHiddenByUnsettled) {
    return "; unsettled runs leave the true figure unknown. Raise the limit that stopped them";
  }
  const isCount = ["count", "share", "per_run"].includes(expectation.column);
  return isCount && misses.some(({ measured }) => measured === null)
    ? "; no run settled there, so nothing was counted"
    : "";
}
