// What the experiment found, in short sentences. The first of them answer its question.
import { percent } from "../../core/support/messages.js";
import { outcomeText, verdictText } from "../../core/verdict-text.js";
import { OUTCOMES } from "../../experiment/columns.js";
import { verdictOfRow } from "../../store/tables/run-row.js";
import { html, listOf, type Markup, remark } from "../markup.js";
import type { ObjectKind } from "../study/census.js";
import { byLifespan, countRules, type Group, type Run, settledRuns } from "../study/design.js";
import { familiesIn } from "../study/families.js";
import { finalMeasures, LIFESPAN } from "../study/measures.js";
import { byInterest, FEW_GENERATIONS, type Observed } from "../study/observations.js";
import type { Study } from "../study/study.js";
import { counted, exact, listed, rounded, toDigits } from "../wording.js";
import { catalogueFinding } from "./catalogue.js";
import {
  measureFinding,
  pairedFinding,
  ratioFinding,
  steepestFinding,
  withUnit,
} from "./comparisons.js";
import { avalancheLaws, growthLaws, lawFinding, scalingLaws } from "./laws.js";
import { startName } from "./starts.js";

type Findings = readonly (Markup | null | false)[];

/** Every topic on which a study may have findings, in the order in which they follow the answer. */
const TOPICS = {
  space: spaceFindings,
  avalanches: (study) =>
    avalancheLaws(study).flatMap((laws, index) => [
      ...study.namedSweeps.map((sweep) => measureFinding(sweep, study.avalanches![index]!.mean)),
      lawFinding(laws),
    ]),
  observed: observedFindings,
  patterns: patternFindings,
  ratio: (study) => [compares(study) && ratioFinding(study.samples)],
  lifespan: (study) => [compares(study) && measureFinding(study.samples, LIFESPAN)],
  scaling: (study) => scalingLaws(study).map(lawFinding),
  final: (study) => [
    compares(study) && measureFinding(study.samples, finalMeasures(study.samples.groups)[0]!),
  ],
  paired: ({ samples, pairs }) => [pairedFinding(samples, pairs)],
  catalogue: (study) => [catalogueFinding(study)],
  record: recordFindings,
  census: censusFindings,
  growth: growthFindings,
  outcomes: outcomeFindings,
} satisfies Record<string, (study: Study) => Findings>;

type Topic = keyof typeof TOPICS;

/** Of these words, the first in a description tells whether it asks about the lifespan or the ash. */
const SUBJECTS = /\b(lifespans?|long|ash|final)\b/i;

/** The topics that answer this kind of experiment's question, if they have findings. */
function answeringTopics(study: Study): Topic[] {
  const { samples, singles, space, avalanches, observations, censuses, scalings, folders } = study;
  const { groups } = samples;
  if (space) return ["space"];
  // Several folders are compared on what all of them have measured.
  if (avalanches && folders.every(({ plan }) => plan.perturb)) return ["avalanches"];
  if (observations && folders.every(({ plan }) => plan.observe)) return ["observed"];
  if (folders.length > 1) return ["ratio", "lifespan", "final", "patterns"];
  if (familiesIn(groups).length > 0) {
    // Small patterns are tried for a long-lived one, and objects are combined for what they make.
    const combinesObjects = groups.some(({ planned }) => "patterns" in planned.start);
    return combinesObjects ? ["catalogue", "record"] : ["record"];
  }
  if (singles.groups.length > 0 || study.outcomes.runs === 1)
    return ["patterns", "ratio", "census", "lifespan"];
  if (countRules(groups) === 2) return ["ratio"];
  if (censuses.shown.length > 0 && groups.length === 1) return ["census"];
  const asksForAsh = /^(ash|final)$/i.test(SUBJECTS.exec(study.description ?? "")?.[0] ?? "");
  if (asksForAsh || groups.every(({ runs }) => runs === 1)) return ["final", "lifespan"];
  const keepsLongest = folders[0]!.plan.keep?.some(({ top }) => top?.by === "lifespan");
  const isSmallSoups = groups.every(({ grid }) => grid === "plane") && countRules(groups) === 1;
  // Soups on the plane are a hunt for a long-lived one, unless their density is swept.
  const sweepsDensity = samples.factors.some(({ column }) => column === "density");
  if (keepsLongest || (isSmallSoups && !sweepsDensity)) return ["record", "lifespan"];
  if (study.pairs.some(({ factor }) => factor.column === "grid")) return ["paired", "lifespan"];
  return ["lifespan", scalings.some(({ laws }) => laws.size > 0) ? "scaling" : "final"];
}

/** The answer is one or two findings. All the others follow it. */
export function findingsOf(study: Study): { answer: Markup[]; others: Markup[] } {
  const on = (topics: readonly Topic[]): Markup[] =>
    topics.flatMap((topic) => TOPICS[topic](study).flatMap((finding) => finding || []));
  const leading = answeringTopics(study);
  const rest = (Object.keys(TOPICS) as Topic[]).filter((topic) => !leading.includes(topic));
  const first = on(leading);
  const others = [...first, ...on(rest)];
  return { answer: others.splice(0, first.length === 1 ? 1 : 2), others };
}

function compares({ comparesEndings, samples, outcomes }: Study): boolean {
  return outcomes.runs > 1 && comparesEndings && !samples.hasManyRules;
}

function spaceFindings({ space }: Study): Findings {
  if (!space) return [];
  const { groups, noun } = space;
  const share = (test: (group: Group) => boolean): Markup =>
    html`<b>${percent(groups.filter(test).length, groups.length)}</b>`;
  const dying = share(({ extinct, runs }) => extinct === runs);
  const settling = share(
    (group) => settledRuns(group) === group.runs && group.extinct < group.runs,
  );
  const endless = share((group) => settledRuns(group) === 0);
  return [
    html`Of the <a href="#space">${counted(groups.length, noun)}</a>, ${dying} always die out, another ${settling} always settle, and ${endless} never settle within the limit.`,
  ];
}

function observedFindings(study: Study): Findings {
  const growth = lawFinding(growthLaws(study));
  if (growth || !study.observations) return [growth];
  return study.namedSweeps.flatMap((sweep) => {
    const { groups } = sweep;
    // Population and density say the same, and the plane has no density.
    const spare = groups.some(({ grid }) => grid === "plane") ? "density" : "population";
    const told = byInterest(study.observations!, groups).filter(({ name }) => name !== spare);
    return told.flatMap((observed, index) => {
      const { means, mean } = observed;
      if (groups.length === 1 && means.length > 1) return [courseFinding(observed, groups[0]!)];
      if (index > 0) return [measureFinding(sweep, mean)];
      const lastTwo = means.slice(-2).map((each) => measureFinding(sweep, each));
      return [...lastTwo, steepestFinding(sweep, mean)];
    });
  });
}

/** One condition at a few generations side by side. Of many, the first, the highest and the last. */
function courseFinding({ curves, mean, noun }: Observed, group: Group): Markup | null {
  const points = curves.get(group)!;
  if (points.length === 0) return null;
  const highest = points.reduce((a, b) => (b.y > a.y ? b : a));
  const shown =
    points.length <= FEW_GENERATIONS ? points : new Set([points[0]!, highest, points.at(-1)!]);
  const values = [...shown].map(
    ({ x, y }) =>
      html`<b>${withUnit(group.sampled && Math.abs(y) < 1000 ? toDigits(y, 3) : rounded(y), mean)}</b> at generation ${rounded(x)}`,
  );
  return html`The ${group.runs > 1 ? mean.name : noun} is ${listOf(values)}.`;
}

/** What became of a run, to follow its name, and its outcome in full. */
function fateOf({ group, ...row }: Run): [fate: Markup, outcome: string] {
  const verdict = verdictOfRow(row, group.folder.plan.limits);
  return [html`<b>${verdictText(verdict, row.final_population, exact)}</b>`, outcomeText(verdict)];
}

function patternFindings({ singles, groups, onlyRuns }: Study): Findings {
  const ranked = byLifespan(groups.length === 1 && onlyRuns.size === 1 ? groups : singles.groups);
  const [first] = ranked;
  if (!first || singles.hasManyRules) return [];
  const run = onlyRuns.get(first);
  if (ranked.length === 1 && run) {
    const [fate, outcome] = fateOf(run);
    const peak = `${counted(run.peak_population, "cell")} in generation ${exact(run.peak_generation)}`;
    return [
      html`${startName(run)} ${fate}.${remark(`Its outcome is: ${outcome}.`)}`,
      run.lifespan !== null &&
        html`It starts with ${counted(run.initial_population!, "cell")}, and peaks at <b>${peak}</b>.`,
    ];
  }
  const settled = ranked.filter(({ lifespan_max }) => lifespan_max !== null);
  const leaders = settled.flatMap(({ label, lifespan_max }) =>
    lifespan_max === first.lifespan_max ? label : [],
  );
  return [
    settled.length > 0 &&
      html`Of the ${counted(settled.length, "pattern")} that settled, the longest lifespan is <b>${counted(first.lifespan_max!, "generation")}</b>, for <b>${listed(leaders, 4)}</b>.`,
  ];
}

function recordFindings({ longest, tied, samples, outcomes }: Study): Findings {
  const [run] = longest;
  if (!run || outcomes.runs === 1 || !samples.groups.includes(run.group)) return [];
  const [name, { label }, settled] = [startName(run), run.group, settledRuns(outcomes)];
  const where = samples.groups.length > 1 && !name.includes(label) && ` (${label})`;
  const more = remark(
    `Its start is ${name}.`,
    tied > 1 && `It ties with ${counted(tied - 1, "other run")}.`,
  );
  return [
    html`The longest-lived of the ${counted(settled, "run")}${settled < outcomes.runs && " that settled"} is <a href="#longest">run ${run.run}</a>${where}, which ${fateOf(run)[0]}.${more}`,
  ];
}

function censusFindings({ censuses }: Study): Findings {
  const [census] = censuses.shown;
  if (!census) return [];
  const { objects, kinds, outcomes, source } = census;
  const runs = settledRuns(outcomes);
  const nameOf = ({ name, apgcode }: ObjectKind): Markup =>
    html`<b>${apgcode === "other" ? "those that depend on the grid's edge" : (name ?? apgcode)}</b>`;
  const commonest = kinds
    .slice(0, 3)
    .map(
      (kind) => html`${nameOf(kind)} (${runs === 1 ? kind.count : percent(kind.count, objects)})`,
    );
  const fewest = kinds.at(-1)!.count;
  const rarest = kinds.slice(3).filter(({ count }) => count === fewest);
  rarest.sort((a, b) => Number(!a.name) - Number(!b.name));
  const all = remark(
    `In all, ${counted(runs, "settled run")} left ${counted(objects, "object")} of ${counted(kinds.length, "kind")}.`,
  );
  return [
    html`The commonest objects left${censuses.count > 1 && ` by ${source}`}${outcomes.unsettled > 0 && ", in the runs that settled,"} are ${listOf(commonest)}.${all}`,
    rarest.length > 0 &&
      html`The rarest, seen ${fewest === 1 ? "once" : `${exact(fewest)} times`}: ${listOf(rarest.map(nameOf), 4)}.`,
  ];
}

function growthFindings({ growthSources }: Study): Findings {
  const kinds = growthSources.map(
    ({ kind, period, count }) => `${counted(count, kind)} of period ${exact(period)}`,
  );
  return [kinds.length > 0 && html`Growth comes from <a href="#growth">${listed(kinds, 4)}</a>.`];
}

function outcomeFindings({ outcomes, onlyRuns }: Study): Findings {
  const shares = OUTCOMES.filter((outcome) => outcomes[outcome] > 0)
    .sort((a, b) => outcomes[b] - outcomes[a])
    .map((outcome) => `${percent(outcomes[outcome], outcomes.runs)} ${outcome}`);
  return [
    (outcomes.runs > 1 || onlyRuns.size === 0) &&
      html`Outcomes of the ${counted(outcomes.runs, "run")}: ${listed(shares)}.`,
  ];
}
