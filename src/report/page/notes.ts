// What the whole page is to be read with: limits that were reached, rows not kept, runs not done.

import { percent } from "../../core/support/messages.js";
import { isRandom } from "../../experiment/chances.js";
import { totalRuns } from "../../experiment/runs.js";
import { lastOf } from "../../experiment/strides.js";
import { earlyChainsText, RESTRICTED_MEAN_NOTE } from "../../store/caveats.js";
import { sumOf } from "../lists.js";
import { html, listOf, type Markup } from "../markup.js";
import type { Group } from "../study/design.js";
import { LIFESPAN } from "../study/measures.js";
import { pairedAxes } from "../study/pairs.js";
import type { Study } from "../study/study.js";
import { counted, exact, listed, sentences } from "../wording.js";

export function notesOf(study: Study): Markup[] {
  const chains = study.avalanches && earlyChainsText(study.groups);
  return [
    unsettledNote(study),
    chains && html`<p class="caveat" id="chains">${chains}</p>`,
    keptNote(study),
  ].flatMap((note) => note || []);
}

function unsettledNote(study: Study): Markup | null {
  const { outcomes, groups, observations, comparesEndings } = study;
  const { unsettled, growing, runs } = outcomes;
  if (unsettled + growing === 0 || (runs === 1 && growing === 1)) return null;
  const exploded = sumOf([...(observations?.exploded.values() ?? [])], (count) => count);
  const text = sentences(
    unsettled > 0 &&
      `${exact(unsettled)} of ${counted(runs, "run")} (${percent(unsettled, runs)}) had not settled when a limit stopped them.`,
    exploded > 0
      ? `${counted(exploded, "run")} exploded, and no mean is given from there on.`
      : observations && unsettled > 0 && "They were still observed like all others.",
    study.samples.groups.some((group) => LIFESPAN.of(group)?.limit) && RESTRICTED_MEAN_NOTE,
    growing > 0 &&
      `Runs that grow without end (${exact(growing)} here) have no lifespan, and no part in mean lifespans or a census.`,
  );
  const advice = adviceOn(groups.filter((group) => group.unsettled > 0));
  const look = unsettled > 0 && (comparesEndings || exploded > 0) ? "caveat" : "plain";
  return html`<p class="${look}" id="limits">${text} ${advice}</p>`;
}

/** A higher limit is advised only where it can help, which it cannot under random updates. */
function adviceOn(unsettled: readonly Group[]): Markup | null {
  const [first] = unsettled;
  if (!first) return null;
  const { observe, limits } = first.folder.plan;
  if (unsettled.some(({ planned }) => isRandom(planned))) {
    return html`Under random updates a run may never settle${!observe && html`, so add <code>observe</code> to measure it as it goes`}.`;
  }
  // A run that is observed has done its job once it reaches the last observed generation.
  const observedOnly = observe && limits.maxGenerations <= lastOf(observe.at);
  const reached = (["max_generations", "max_population"] as const)
    .filter((limit) => unsettled.some(({ folder }) => folder.manifest.unsettled[limit] > 0))
    .filter((limit) => !observedOnly || limit === "max_population")
    .map((limit) => html`<code>${limit}</code>`);
  return reached.length > 0 ? html`Raise ${listOf(reached)} to follow them further.` : null;
}

function keptNote(study: Study): Markup | null {
  const { keptRuns, outcomes, samples, singles, records, comparesEndings } = study;
  if (keptRuns === null) return null;
  const absent = [
    comparesEndings && !samples.hasManyRules && "periods",
    comparesEndings && pairedAxes(samples).length > 0 && "paired differences",
    records.length > 0 && "records other than of lifespan",
    singles.groups.length > 0 && "the peaks of some patterns",
  ].filter((part) => part !== false);
  return html`<p class="plain" id="kept">Under <code>keep</code>, runs.csv holds ${exact(keptRuns)} of the ${counted(outcomes.runs, "run")}.
Every figure here is still of all runs.${absent.length > 0 && ` What needs a row for each run is left out: ${listed(absent)}.`}</p>`;
}

export function unfinishedNote({ folders, outcomes, groups }: Study): Markup | null {
  if (folders.every(({ finished }) => finished)) return null;
  const planned = sumOf(folders, ({ plan }) => totalRuns(plan));
  const waiting = sumOf(folders, ({ plan }) => plan.conditions.length) - groups.length;
  const cut = groups.find(({ runs, planned }) => runs < planned.runs);
  const text = sentences(
    `The report covers the first ${exact(outcomes.runs)} of its ${counted(planned, "run")} (${percent(outcomes.runs, planned)}).`,
    cut &&
      groups.length > 1 &&
      `Of ${cut.label}, it has ${exact(cut.runs)} of ${exact(cut.planned.runs)}.`,
    cut && !cut.sampled && "These are the first members of a family, and no fair sample of it.",
    waiting > 0 && `Not begun: ${counted(waiting, "condition")}.`,
  );
  return html`<p class="caveat" id="unfinished"><b>This experiment is unfinished.</b> ${text}</p>\n`;
}
