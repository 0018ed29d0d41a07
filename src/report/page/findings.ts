// What the experiment found, in short sentences. The first of them answer its question.
import { percent } from "../../core/support/messages.js";
import type { Verdict } from "../../core/verdict.js";
import { outcomeText, verdictText } from "../../core/verdict-text.js";
import { OUTCOMES } from "../../experiment/columns.js";
import { verdictOfRow } from "../../store/tables/run-row.js";
import type { DistributionLaw } from "../fits/distribution.js";
import type { PowerLaw } from "../fits/power-law.js";
import { distinct, extentOf, groupedBy } from "../lists.js";
import { html, listOf, type Markup } from "../markup.js";
import type { ObjectKind } from "../study/census.js";
import {
  byLifespan,
  countRules,
  type Group,
  type Run,
  type Sweep,
  settledRuns,
} from "../study/design.js";
import { familiesIn } from "../study/families.js";
import { finalMeasures, LIFESPAN } from "../study/measures.js";
import { byInterest, FEW_GENERATIONS, type Observed } from "../study/observations.js";
import type { Study } from "../study/study.js";
import { counted, exact, exponentText, listed, rounded, sentences } from "../wording.js";
import {
  type Finding,
  measureFinding,
  pairedFinding,
  steepestFinding,
  twoRulesFinding,
  unitOf,
} from "./comparisons.js";
import { startName } from "./starts.js";

type Findings = readonly (Finding | null | false | undefined)[];

/** Every topic on which a study may have findings, in the order in which they follow the answer. */
const TOPICS = {
  space: spaceFindings,
  avalanches: avalancheFindings,
  observed: observedFindings,
  patterns: patternFindings,
  twoRules: (study) => [compares(study) && twoRulesFinding(study.samples)],
  lifespan: (study) => [compares(study) && lifespanFinding(study.samples)],
  scaling: scalingFindings,
  final: (study) => [
    compares(study) && measureFinding(study.samples, finalMeasures(study.samples.groups)[0]!),
  ],
  paired: ({ samples, pairs }) => [pairedFinding(samples, pairs)],
  record: recordFindings,
  census: censusFindings,
  growth: growthFindings,
  outcomes: outcomeFindings,
} satisfies Record<string, (study: Study) => Findings>;

type Topic = keyof typeof TOPICS;

/** The topics that answer this kind of experiment's question, if they have findings. */
function answeringTopics(study: Study): Topic[] {
  const { samples, singles, space, avalanches, observations, censuses, scalings, folders } = study;
  const { groups } = samples;
  if (space) return ["space"];
  if (avalanches) return ["avalanches"];
  if (observations) return ["observed"];
  if (familiesIn(groups).length > 0) return ["record"];
  if (singles.groups.length > 0) return ["patterns", "twoRules", "census", "lifespan"];
  if (countRules(groups) === 2) return ["twoRules"];
  if (censuses.shown.length > 0 && groups.length === 1) return ["census"];
  if (groups.every(({ runs }) => runs === 1)) return ["final", "lifespan"];
  const keepsLongest = folders[0]!.plan.keep?.some(({ top }) => top?.by === "lifespan");
  const isSmallSoups = groups.every(({ grid }) => grid === "plane") && countRules(groups) === 1;
  // Soups on the plane are a hunt for a long-lived one, unless their density is swept.
  const sweepsDensity = samples.factors.some(({ column }) => column === "density");
  if (keepsLongest || (isSmallSoups && !sweepsDensity)) return ["record", "lifespan"];
  if (study.pairs.some(({ factor }) => factor.column === "grid")) return ["paired", "lifespan"];
  return ["lifespan", scalings.some(({ laws }) => laws.size > 0) ? "scaling" : "final"];
}

/** The answer is one or two findings. All the others follow it. */
export function findingsOf(study: Study): { answer: Finding[]; others: Finding[] } {
  const on = (topics: readonly Topic[]): Finding[] =>
    topics.flatMap((topic) => TOPICS[topic](study).flatMap((finding) => finding || []));
  const leading = answeringTopics(study);
  const first = on(leading);
  const all = [
    ...first,
    ...on((Object.keys(TOPICS) as Topic[]).filter((t) => !leading.includes(t))),
  ];
  const count = Math.min(2, first.length || 2);
  return { answer: all.slice(0, count), others: all.slice(count) };
}

function compares({ comparesEndings, samples }: Study): boolean {
  return comparesEndings && !samples.hasManyRules;
}

function lifespanFinding(sweep: Sweep): Finding | null {
  const finding = measureFinding(sweep, LIFESPAN);
  const [group, other] = sweep.groups;
  if (!finding || other) return finding;
  const { lifespan_median: median, lifespan_p90: p90 } = group!;
  if (median === null) return finding;
  const tail = p90 === null ? "" : `, and nine in ten by ${rounded(p90)}`;
  return {
    ...finding,
    remark: `Half of the runs have settled by generation ${rounded(median)}${tail}.`,
  };
}

function spaceFindings({ space }: Study): Findings {
  if (!space) return [];
  const { groups, noun } = space;
  const fateOf = ({ runs, extinct, unsettled, growing }: Group): string => {
    if (extinct === runs) return "always die out";
    if (unsettled + growing === 0) return "always settle, with cells left in some runs";
    return unsettled + growing === runs
      ? "never settle within the limit"
      : "settle in only some runs";
  };
  const fates = groupedBy(groups, fateOf)
    .sort((a, b) => b.length - a.length)
    .map((same) => html`<b>${percent(same.length, groups.length)}</b> ${fateOf(same[0]!)}`);
  return [
    {
      text: html`Of the <a href="#space">${counted(groups.length, noun)}</a>, ${listOf(fates)}.`,
    },
  ];
}

export type NamedLaw = readonly [name: string, law: PowerLaw | DistributionLaw];

/** "23% of the flips", for a law that was fitted to a part of a distribution. */
export function fittedShare(law: NamedLaw[1]): string | null {
  return "share" in law ? `${percent(law.share, 1)} of the flips` : null;
}

function lawFinding(y: string, x: string, laws: readonly NamedLaw[]): Finding | null {
  if (laws.length === 0) return null;
  const good = laws.filter(([, { holds }]) => holds);
  const bad = laws.filter(([, { holds }]) => !holds);
  const forName = (name: string): string => name && ` for ${name}`;
  if (good.length === 0) {
    const slopes = bad.map(([name, law]) => exponentText(law) + forName(name));
    return {
      text: html`The ${y} <b>does not follow a power law</b> of the ${x}.`,
      remark: `The nearest one has exponent ${listed(slopes, 4)}.`,
    };
  }
  const exponents = good.map(([name, law]) => html`<b>${exponentText(law)}</b>${forName(name)}`);
  const ranges = distinct(good, ([, law]) => {
    const share = fittedShare(law);
    return `from ${x} ${rounded(law.from)} to ${rounded(law.to)}${share ? ` (${share})` : ""}`;
  });
  return {
    text: html`The ${y} follows a power law of the ${x}, with exponent ${listOf(exponents, 4)}.`,
    remark: sentences(
      `That is fitted ${listed(ranges, 4)}.`,
      good.every(([, { from, to }]) => to < 10 * from) &&
        "Over less than a tenfold range, other curves would fit as well.",
      bad.length > 0 &&
        `It does not hold for ${listed(
          bad.map(([name]) => name),
          4,
        )}.`,
    ),
  };
}

function scalingFindings({ scalings }: Study): Findings {
  return scalings.map(({ measure, scale, laws }) =>
    lawFinding(measure.name, scale.axis.length!, [...laws]),
  );
}

function avalancheFindings({ avalanches, samples, singles, groups }: Study): Findings {
  return (avalanches ?? []).flatMap(({ name, mean, distributions }) => [
    ...[samples, singles].map((sweep) => !sweep.hasManyRules && measureFinding(sweep, mean)),
    lawFinding(
      "share of avalanches",
      name,
      distributions.flatMap(({ group, law }) =>
        law ? [[groups.length > 1 ? group.label : "", law]] : [],
      ),
    ),
  ]);
}

export function growthLaws({ observations }: Study): NamedLaw[] {
  return [...(observations?.growth ?? [])].flatMap(([{ label }, law]) =>
    law ? [[label, law]] : [],
  );
}

function observedFindings(study: Study): Findings {
  const { observations, samples, singles } = study;
  if (!observations) return [];
  const growth = lawFinding("population", "generation", growthLaws(study));
  if (growth) return [growth];
  return [samples, singles].flatMap((sweep) => {
    if (sweep.hasManyRules || sweep.groups.length === 0) return [];
    const bounded = sweep.groups.every(({ grid }) => grid !== "plane");
    // On a bounded grid, population says nothing that density does not.
    const told = byInterest(observations, sweep.groups).filter(
      ({ name }) => !bounded || name !== "population",
    );
    return told.flatMap((observed, index): Findings => {
      const { means, mean } = observed;
      if (sweep.groups.length === 1 && means.length > 1)
        return [courseFinding(observed, sweep.groups[0]!)];
      if (index > 0) return [measureFinding(sweep, mean)];
      const earlier = means.slice(0, -1).map((each) => measureFinding(sweep, each));
      const [last, steepest] = [measureFinding(sweep, mean), steepestFinding(sweep, mean)];
      return [...earlier.slice(-1), last, steepest];
    });
  });
}

/** One condition at a few generations side by side. Of many, the first, the highest and the last. */
function courseFinding({ curves, mean, noun }: Observed, group: Group): Finding | null {
  const points = curves.get(group)!;
  if (points.length === 0) return null;
  const highest = points.reduce((a, b) => (b.y > a.y ? b : a));
  const shown =
    points.length <= FEW_GENERATIONS ? points : [...new Set([points[0]!, highest, points.at(-1)!])];
  const values = shown.map(({ x, y }) => html`<b>${rounded(y)}</b> at generation ${rounded(x)}`);
  return {
    text: html`The ${group.runs > 1 ? mean.name : noun}${unitOf(mean) && ` (${mean.unit})`} is ${listOf(values)}.`,
  };
}

function verdictOf({ group, ...row }: Run): Verdict {
  return verdictOfRow(row, group.folder.plan.limits);
}

/** What became of a run, to follow its name. */
function fateOf(run: Run): Markup {
  return html`<b>${verdictText(verdictOf(run), run.final_population, exact)}</b>`;
}

function patternFindings({ singles, onlyRuns }: Study): Findings {
  const ranked = byLifespan(singles.groups);
  const [first] = ranked;
  if (!first || singles.hasManyRules) return [];
  const run = onlyRuns.get(first);
  if (ranked.length === 1 && run) {
    const peak = `${counted(run.peak_population, "cell")} in generation ${exact(run.peak_generation)}`;
    return [
      {
        text: html`${first.label} ${fateOf(run)}.`,
        remark: `Its outcome is: ${outcomeText(verdictOf(run))}.`,
      },
      run.lifespan !== null && {
        text: html`It starts with ${counted(run.initial_population!, "cell")}, and peaks at <b>${peak}</b>.`,
      },
    ];
  }
  const settled = ranked.filter(({ lifespan_max }) => lifespan_max !== null);
  if (settled.length === 0) return [];
  const leaders = settled.filter(({ lifespan_max }) => lifespan_max === first.lifespan_max);
  const next = settled[leaders.length];
  const names = listed(
    leaders.map(({ label }) => label),
    4,
  );
  return [
    {
      text: html`Of the ${counted(settled.length, "pattern")} that settled, the longest lifespan is <b>${counted(first.lifespan_max!, "generation")}</b>, for <b>${names}</b>.`,
      remark: !!next && `Next comes ${next.label}, with ${exact(next.lifespan_max!)}.`,
    },
  ];
}

function recordFindings({
  longest: [run],
  tied,
  samples,
  outcomes,
  comparesEndings,
}: Study): Findings {
  if (!run || !comparesEndings || !samples.groups.includes(run.group)) return [];
  const name = startName(run);
  const where =
    samples.groups.length > 1 && !name.includes(run.group.label) && `, ${run.group.label}`;
  return [
    {
      text: html`The longest-lived of the ${counted(settledRuns(outcomes), "run")}${settledRuns(outcomes) < outcomes.runs && " that settled"} is <a href="#longest">run ${run.run}</a>${where}, which ${fateOf(run)}.`,
      remark: sentences(
        `Its start is ${name}.`,
        tied > 1 && `It ties with ${counted(tied - 1, "other run")}.`,
      ),
    },
  ];
}

function censusFindings({ censuses }: Study): Findings {
  const [census] = censuses.shown;
  if (!census) return [];
  const { objects, kinds, outcomes, source } = census;
  const runs = settledRuns(outcomes);
  const nameOf = ({ name, apgcode }: ObjectKind): string =>
    apgcode === "other" ? "those that depend on the grid's edge" : (name ?? apgcode);
  const commonest = kinds.slice(0, 3).map((kind) => {
    const amount = runs === 1 ? exact(kind.count) : percent(kind.count, objects);
    return html`<b>${nameOf(kind)}</b> (${amount})`;
  });
  const fewest = kinds.at(-1)!.count;
  const rarest = kinds
    .slice(3)
    .filter(({ count }) => count === fewest)
    .sort((a, b) => Number(!a.name) - Number(!b.name));
  const each = runs > 1 && outcomes.unsettled === 0 ? `, or ${rounded(objects / runs)} a run` : "";
  return [
    {
      text: html`The commonest objects left${censuses.count > 1 && ` by ${source}`} are ${listOf(commonest)}.`,
      remark: `In all, there are ${counted(objects, "object")} of ${counted(kinds.length, "kind")}${each}.`,
    },
    rarest.length > 0 && {
      text: html`The rarest, seen ${fewest === 1 ? "once" : `${exact(fewest)} times`}: ${listOf(
        rarest.map((kind) => html`<b>${nameOf(kind)}</b>`),
        4,
      )}.`,
    },
  ];
}

function growthFindings({ growthSources }: Study): Findings {
  const kinds = growthSources.map(
    ({ kind, period, count }) => `${counted(count, kind)} of period ${exact(period)}`,
  );
  return [
    kinds.length > 0 && {
      text: html`Growth comes from <a href="#growth">${listed(kinds, 4)}</a>.`,
    },
  ];
}

function outcomeFindings({ outcomes, periods }: Study): Findings {
  if (outcomes.runs === 1) return [];
  const shares = OUTCOMES.filter((outcome) => outcomes[outcome] > 0)
    .sort((a, b) => outcomes[b] - outcomes[a])
    .map((outcome) => `${percent(outcomes[outcome], outcomes.runs)} ${outcome}`);
  // Periods are not pooled over different rules.
  const [counts = new Map<number, number>()] = periods.size === 1 ? periods.values() : [];
  const most = extentOf(counts.values())[1];
  const commonest = [...counts.keys()]
    .filter((period) => counts.get(period) === most)
    .sort((a, b) => a - b);
  return [
    {
      text: html`The ${exact(outcomes.runs)} runs end ${listed(shares)}.`,
      remark:
        counts.size > 1 &&
        `Among those that settled, the commonest period is ${listed(commonest.map(exact), 4, "or")}, and the longest is ${exact(extentOf(counts.keys())[1])}.`,
    },
  ];
}
