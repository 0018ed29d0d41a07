// Maps of a rule space, with a point for each rule.
import type { Outcome } from "../../core/verdict.js";
import { OUTCOMES } from "../../experiment/columns.js";
import { extentOf } from "../lists.js";
import type { Group } from "../study/design.js";
import { fullName, type Measure } from "../study/measures.js";
import type { RuleSpace } from "../study/space.js";
import { capitalized, sentences } from "../wording.js";
import { countAxis, linear, titleOf } from "./axes.js";
import { missingNote } from "./captions.js";
import type { Chart, ValueAxis } from "./chart.js";
import { OUTCOME_COLOURS, PLAIN } from "./colours.js";

/** A map of more points than this is drawn as squares, shaded by how many points fall into each. */
export const MOST_MAP_POINTS = 1000;

export function spaceCharts(space: RuleSpace): Chart[] {
  const { measures, activity, lambda } = space;
  const byLambda = measures.map((measure, index) =>
    mapOf(
      space,
      lambda,
      measure,
      index === 0 && !activity ? "rule-map" : `${measure.id}-by-lambda`,
    ),
  );
  const maps = [activity && mapOf(space, activity, measures[0]!, "rule-map"), ...byLambda];
  return maps.filter((chart) => chart !== null);
}

/** Counts that differ a thousandfold, as populations on the plane do, need a log scale. */
function axisOf(measure: Measure, values: readonly number[]): ValueAxis {
  const [least, most] = extentOf(values);
  const small = values.filter((value) => value < most / 100).length;
  return least >= 0 && most > 1000 && small > values.length / 4
    ? countAxis(titleOf(measure), most, true)
    : linear(titleOf(measure), [least, most], { ends: "padded" });
}

function commonestOutcome(group: Group): Outcome {
  return OUTCOMES.reduce((best, outcome) => (group[outcome] > group[best] ? outcome : best));
}

function mapOf(space: RuleSpace, across: Measure, up: Measure, id: string): Chart | null {
  const { groups, noun, marks } = space;
  const placed = groups.flatMap((group) => {
    const [x, y] = [across.of(group)?.mean, up.of(group)?.mean];
    return x === undefined || y === undefined
      ? []
      : [{ group, x, y, outcome: commonestOutcome(group) }];
  });
  if (placed.length === 0) return null;
  const series = OUTCOMES.map((outcome) => ({
    ...PLAIN,
    name: outcome,
    colour: OUTCOME_COLOURS[outcome],
    points: placed
      .filter((point) => point.outcome === outcome)
      .map(({ group, x, y }) => ({ x, y, name: group.label })),
  }));
  return {
    id,
    title: `${capitalized(fullName(up))} against ${across.name}`,
    caption: sentences(
      placed.length > MOST_MAP_POINTS
        ? `Each square has the colour of the commonest outcome of its ${noun}s, and is stronger the more it holds.`
        : `Each point is a ${noun}, in the colour of its commonest outcome.`,
      space.rankings.length > 0 && "Letters mark the rules that stand out.",
      missingNote(groups, up),
    ),
    plot: {
      kind: "xy",
      style: "points",
      x: axisOf(
        across,
        placed.map(({ x }) => x),
      ),
      y: axisOf(
        up,
        placed.map(({ y }) => y),
      ),
      series: series.filter(({ points }) => points.length > 0),
      labels: placed.flatMap(({ group, x, y }) =>
        marks.has(group) ? [{ x, y, text: marks.get(group)! }] : [],
      ),
      isMap: true,
    },
  };
}
