// What was run: one line under the answer, and in full at the end of the page.
import type { Axis, ChanceColumn } from "../../experiment/axes.js";
import { countOf, lastOf } from "../../experiment/strides.js";
import { formatValue } from "../../store/tables/csv.js";
import { distinct } from "../lists.js";
import { html, type Markup } from "../markup.js";
import { fieldOf, type Group, ruleLabelOf, withoutFolders } from "../study/design.js";
import type { Folder } from "../study/results.js";
import type { Study } from "../study/study.js";
import { capitalized, counted, exact, listed, rangeText, rounded, sentences } from "../wording.js";

const MOST_LISTED = 6;

function valuesOf(groups: readonly Group[], column: Axis["column"]): string[] {
  if (column === "rule") return distinct(groups, ruleLabelOf);
  return distinct(groups, (group) => fieldOf(group, column))
    .filter((value) => value !== null)
    .map((value) => (typeof value === "number" ? formatValue(value) : withoutFolders(value)));
}

function brief(values: readonly string[]): string {
  if (values.length <= MOST_LISTED) return values.join(", ");
  return `${values.slice(0, 3).join(", ")} … ${values.at(-1)} (${exact(values.length)} in all)`;
}

export function scopeOf({ outcomes, groups, axes }: Study): string {
  const oneOrCount = (column: "rule" | "grid"): string => {
    const [first, ...others] = valuesOf(groups, column);
    if (others.length > 0) return counted(others.length + 1, column);
    return first === "plane" ? "the unbounded plane" : first!;
  };
  const soups = groups.every(({ pattern, sampled }) => pattern === null && sampled)
    ? " from soups"
    : "";
  const conditions = groups.length > 1 ? ` in ${exact(groups.length)} conditions` : "";
  const shared = axes.flatMap(({ column, label }) => {
    const [first, ...others] = distinct(
      groups,
      ({ planned }) => planned.chances?.[column as ChanceColumn],
    );
    return first !== undefined && others.length === 0 ? `${label} ${formatValue(first)}` : [];
  });
  const chances = shared.length > 0 ? `, with ${listed(shared)}` : "";
  return (
    `${counted(outcomes.runs, "run")}${soups}${conditions}: ${oneOrCount("rule")} on ${oneOrCount("grid")}${chances}. ` +
    "A run follows one grid of live and dead cells, which a rule changes in steps called generations." +
    (outcomes.unsettled === 0 ? " No run reached a limit." : "")
  );
}

/** Enough to describe the experiment in a paper, and to repeat it. */
export function methodEntries({ groups, axes, folders }: Study): [term: string, value: string][] {
  const sampled = groups.filter((group) => group.sampled);
  const ofFolders = (textOf: (folder: Folder) => string | undefined): string =>
    distinct(folders, textOf).filter(Boolean).join("; ");
  const runs = brief(distinct(sampled, ({ planned }) => exact(planned.runs)));
  const onPlane = groups.some(({ grid }) => grid === "plane");
  return [
    ...axes.map(({ label, column }): [string, string] => [
      capitalized(label),
      brief(valuesOf(groups, column)),
    ]),
    [
      "Random runs",
      runs && `${runs} in a condition, from seed ${ofFolders(({ plan }) => plan.seed)}`,
    ],
    [
      "Observed",
      ofFolders(({ plan: { observe } }) => {
        if (!observe) return undefined;
        const range = rangeText(rounded(observe.at[0]![0]), rounded(lastOf(observe.at)));
        return `${listed(observe.measures)}, at ${counted(countOf(observe.at), "generation")}: ${range}`;
      }),
    ],
    [
      "Flips",
      ofFolders(
        ({ plan: { perturb } }) => perturb && `${exact(perturb.flips)} after each settled run`,
      ),
    ],
    [
      "Limits",
      ofFolders(({ plan: { limits } }) => {
        const cells =
          limits.maxPopulation === null
            ? "the default max_population"
            : counted(limits.maxPopulation, "cell");
        return counted(limits.maxGenerations, "generation") + (onPlane ? ` and ${cells}` : "");
      }),
    ],
    [
      "Run with",
      ofFolders(
        ({ manifest }) =>
          `lifelab ${manifest.lifelab_version}, on ${manifest.timings.started.slice(0, 10)}`,
      ),
    ],
  ];
}

export function methodOf(study: Study): Markup {
  const { groups, keptRuns, outcomes } = study;
  const note = sentences(
    "A run's final population is counted at its lifespan.",
    groups.some(({ sampled, runs }) => sampled && runs > 1) &&
      "Intervals are 95% Student's t intervals of the mean, each taken by itself.",
    "Figures are rounded here, and the CSV files of the result folder hold them in full.",
    keptRuns !== null &&
      `runs.csv keeps ${exact(keptRuns)} of the ${counted(outcomes.runs, "run")}. Every figure here is still of all runs. What needs a row for each run is left out: periods, peaks, paired differences, and records other than of lifespan.`,
  );
  return html`<dl>${methodEntries(study).map(([term, value]) => value && html`<dt>${term}</dt><dd>${value}</dd>\n`)}</dl>
<p class="note">${note}</p>`;
}
