import { AXES } from "../../experiment/axes.js";
import type { Manifest } from "../../store/manifest.js";
import { formatValue } from "../../store/tables/csv.js";
import { html, type Markup } from "../markup.js";
import { fieldOf, type Group } from "../study/design.js";
import type { Study } from "../study/study.js";
import { capitalized, counted, figure, listed } from "../wording.js";

const MOST_LISTED = 6;

function valuesOf(groups: readonly Group[], column: string): string[] {
  const values = new Set(
    groups.map((group) => fieldOf(group, column === "rule" ? "ruleLabel" : column)),
  );
  values.delete(null);
  return [...values].map((value) => (typeof value === "number" ? formatValue(value) : value!));
}

function brief(values: readonly string[]): string {
  if (values.length <= MOST_LISTED) return values.join(", ");
  return `${values.slice(0, 3).join(", ")} … ${values.at(-1)} (${figure(values.length)} in all)`;
}

/** One line under the title. */
export function scopeOf({ totals, groups }: Study): string {
  const one = (column: "rule" | "grid"): string => {
    const values = valuesOf(groups, column);
    return values.length === 1 ? values[0]! : counted(values.length, column);
  };
  const conditions = groups.length > 1 ? ` in ${figure(groups.length)} conditions` : "";
  const grid = one("grid");
  return `${counted(totals.runs, "run")}${conditions}: ${one("rule")} on ${grid === "plane" ? "the unbounded plane" : grid}.`;
}

/** Enough to describe the experiment in a paper, and to repeat it. */
export function methodOf(study: Study, manifest: Manifest): Markup {
  const { groups, plan, observations } = study;
  const { maxGenerations, maxPopulation } = plan.limits;
  const population =
    maxPopulation === null ? "the default max_population" : counted(maxPopulation, "cell");
  const limits = [
    counted(maxGenerations, "generation"),
    ...(groups.some(({ grid }) => grid === "plane") ? [population] : []),
  ];
  const sampled = groups.filter((group) => group.sampled);
  const runs = [
    ...new Set(sampled.map(({ condition }) => figure(plan.conditions[condition - 1]!.runs))),
  ];
  const each = sampled.length > 1 ? (runs.length > 1 ? " by condition" : " in each condition") : "";
  const entries: [string, string][] = [
    ...AXES.map(({ label, column }): [string, string] => [
      capitalized(label),
      brief(valuesOf(groups, column)),
    ]),
    ["Random runs", sampled.length > 0 ? `${brief(runs)}${each}, from seed ${plan.seed}` : ""],
    [
      "Observed",
      observations
        ? `${listed(observations.measures.map(({ name }) => name))}, ${observations.measures[0]!.mean.when}`
        : "",
    ],
    ["Flips", plan.perturb ? `${figure(plan.perturb.flips)} after each settled run` : ""],
    ["Limits", listed(limits)],
    [
      "Run with",
      `lifelab ${manifest.lifelab_version}, on ${manifest.timings.started.slice(0, 10)}`,
    ],
  ];
  return html`<dl>${entries.map(([term, value]) => value && html`<dt>${term}</dt><dd>${value}</dd>\n`)}</dl>
<p class="note">A run's <i>lifespan</i> is the first generation from which it repeats for ever, cell for
cell, apart from spaceships that fly off undisturbed. Its final population is counted there.
${sampled.some(({ runs }) => runs > 1) && "Intervals are 95% Student's t intervals of the mean, not adjusted for the number of comparisons."}
Figures are rounded here; the CSV files beside this page hold them in full.</p>`;
}
