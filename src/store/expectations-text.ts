// A check in words, the same on a terminal and in a JUnit file.
import { describeWhere } from "../experiment/selection.js";
import type { Check } from "./expectations.js";
import { formatNumber, type Value } from "./tables/csv.js";

function show(value: Value): string {
  return typeof value === "number" ? formatNumber(value) : (value ?? "empty");
}

/** `lifespan of pattern r-pentomino`. */
export function subjectOf({ expectation: { column, where } }: Check): string {
  return Object.keys(where).length === 0 ? column : `${column} of ${describeWhere(where)}`;
}

export function expectedOf({ expectation: { expected } }: Check): string {
  if (expected === null || typeof expected !== "object") return show(expected);
  const { min, max } = expected;
  if (min === undefined) return `at most ${show(max!)}`;
  return max === undefined ? `at least ${show(min)}` : `${show(min)} to ${show(max)}`;
}

/** What all rows had if the check passed, and what the first wrong one had if it failed. */
export function measuredOf({ status, misses, lowest, highest }: Check): string {
  if (status === "unmatched") return "no row";
  if (status === "failed") return show(misses[0]!.measured);
  return lowest === highest ? show(lowest) : `${show(lowest)} to ${show(highest)}`;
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
  const measured = misses.map((miss) => `${show(miss.measured)} (${miss.row})`).join(", ");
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
