// Which charts an experiment gets. A chart that would say nothing about it is left out.
import type { FeaturedSweep } from "../study/featured.js";
import { finalMeasures, LIFESPAN } from "../study/measures.js";
import { byInterest } from "../study/observations.js";
import type { Study } from "../study/study.js";
import type { Chart } from "./chart.js";
import { censusChart, outcomeChart, patternChart, periodChart } from "./counts.js";
import { avalancheChart, histogramChart, survivalChart } from "./distributions.js";
import { spaceCharts } from "./space.js";
import { pairedChart, scalingChart, sweepCharts } from "./sweep.js";
import { growthChart, observedChart, populationChart } from "./time.js";

type Topic =
  | "space"
  | "observed"
  | "avalanches"
  | "conditions"
  | "scaling"
  | "paired"
  | "patterns"
  | "time"
  | "outcomes"
  | "census";

/** The charts by topic, in the order of the page. */
export function chartsOf(study: Study): Record<Topic, Chart[]> {
  const { samples, singles, namedSweeps, space, avalanches, comparesEndings } = study;
  const compared = comparesEndings && !samples.hasManyRules;
  const endings = compared ? [LIFESPAN, ...finalMeasures(samples.groups)] : [];
  const periods = [...study.periods].filter(([, counts]) => counts.size > 1);
  return {
    space: space ? spaceCharts(space) : [],
    observed: present(namedSweeps.flatMap((sweep) => observedCharts(study, sweep))),
    avalanches: present([
      ...(avalanches ?? []).map((each) => avalancheChart(study, each)),
      ...(samples.hasManyRules ? [] : (avalanches ?? [])).flatMap(({ mean }) =>
        sweepCharts(samples, mean),
      ),
    ]),
    conditions: endings.flatMap((measure) => sweepCharts(samples, measure)),
    scaling: present(study.scalings.map((scaling) => scalingChart(samples, scaling))),
    paired: present([pairedChart(samples, study.pairs)]),
    patterns: present([patternChart(singles)]),
    time: present([
      !singles.hasManyRules && populationChart(study, singles, "pattern-population"),
      !samples.hasManyRules && populationChart(study, samples, "population"),
      compared && survivalChart(study),
      compared && histogramChart(study),
    ]),
    outcomes: present([
      outcomeChart(study),
      ...periods.map(([rule, counts], i) => periodChart(rule, counts, numbered("periods", i))),
    ]),
    census: present(
      study.censuses.shown.map((each, i) => censusChart(each, numbered("census", i))),
    ),
  };
}

function present(charts: readonly (Chart | null | false)[]): Chart[] {
  return charts.filter((chart) => chart !== null && chart !== false);
}

/** "census", "census-2" and so on. */
export function numbered(id: string, index: number): string {
  return index === 0 ? id : `${id}-${index + 1}`;
}

function observedCharts(study: Study, sweep: FeaturedSweep): (Chart | null)[] {
  const { observations } = study;
  if (!observations) return [];
  const prefix = sweep === study.singles && study.samples.groups.length > 0 ? "pattern-" : "";
  const far = sweep.featured.some((group) => observations.growth.has(group));
  const bounded = sweep.groups.every(({ grid }) => grid !== "plane");
  const charts = byInterest(observations, sweep.groups).map((observed) => {
    const id = prefix + observed.mean.id;
    const isPopulation = observed.name === "population";
    const overTime = far && isPopulation ? growthChart : observedChart;
    // On a bounded grid, population repeats density, so one chart of it is enough.
    const swept = far ? [] : sweepCharts(sweep, observed.mean, id);
    return [
      ...(isPopulation && bounded ? swept.slice(0, 1) : swept),
      overTime(sweep, observed, observations, `${id}-over-time`),
    ];
  });
  // Growth is the point of following a pattern far, so population then comes first.
  return (far ? [...charts.slice(-1), ...charts.slice(0, -1)] : charts).flat();
}
