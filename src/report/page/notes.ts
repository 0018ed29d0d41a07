// What the whole page is to be read with: limits that were reached, rows not kept, runs not done.
import { percent } from "../../core/support/messages.js";
import { settingOf, totalRuns } from "../../experiment/runs.js";
import { html, type Markup } from "../markup.js";
import { pairedAxes, type Study } from "../study/study.js";
import { counted, FLAG, figure, listed } from "../wording.js";

/** Answers "did a limit bias this?", also when the answer is no. */
export function limitsNote(study: Study): Markup {
  const { totals, observations } = study;
  const growing =
    totals.growing > 0 &&
    totals.runs > 1 &&
    ` Runs that grow without end (${figure(totals.growing)} here) have no lifespan, and no part in mean lifespans or a census. Final populations marked ${FLAG} count them as they stood when stopped.`;
  const cut = study.avalanches?.unsettled ?? 0;
  const avalanches =
    cut > 0 &&
    html` <b>${counted(cut, "avalanche")} reached the limit</b>, and ended ${cut === 1 ? "its run's chain" : "their runs' chains"}. Mean sizes and durations marked ${FLAG} lack ${cut === 1 ? "it" : "them"}.`;
  if (totals.unsettled === 0) {
    return avalanches
      ? html`<p class="caveat" id="limits">${FLAG}${avalanches} Raise <code>max_generations</code> and run again.</p>`
      : html`<p class="clear" id="limits">No run reached a limit, so no figure is biased by one.${growing}</p>`;
  }
  const share = `${figure(totals.unsettled)} of ${counted(totals.runs, "run")} (${percent(totals.unsettled, totals.runs)})`;
  if (observations) {
    const exploded = study.stoppedBy.max_population;
    const bearing = exploded
      ? html`Of those, ${figure(exploded)} passed <code>max_population</code>, and have no values from there on, which leaves observed means too low. A low <code>max_generations</code> lets such a run be followed further.`
      : "That has no bearing on what was observed.";
    const rest = study.settling
      ? ` Lifespans and final states marked ${FLAG} are biased by them.`
      : " Lifespans are not charted.";
    return html`<p class="${exploded ? "caveat" : "plain"}" id="limits">${share} had not settled at the limit. ${bearing}${rest}${avalanches}${growing}</p>`;
  }
  if (totals.runs === 1) {
    return html`<p class="caveat" id="limits">${FLAG} <b>The run reached a limit</b>, so its fate is unknown. ${adviceOf(study)}</p>`;
  }
  const effect =
    study.samples.groups.some(({ unsettled }) => unsettled > 0) &&
    " Mean lifespans leave them out, and are too low if they would have settled later; final populations count them as they stood.";
  return html`<p class="caveat" id="limits">${FLAG} <b>${share} ${totals.unsettled === 1 ? "is" : "are"} unsettled</b>:
they reached a limit${placesOf(study)}. Figures marked ${FLAG} are biased by them.${effect}${avalanches}
${adviceOf(study)}${growing}</p>`;
}

function adviceOf({ stoppedBy, plan, groups }: Study): Markup {
  const random = groups.some(
    ({ condition, unsettled }) =>
      unsettled > 0 && settingOf(plan.conditions[condition - 1]!).chances,
  );
  if (random)
    return html`Under random updates a run may never come to rest: add <code>observe</code> to measure it as it goes.`;
  const keys = Object.entries(stoppedBy).filter(([, runs]) => runs > 0);
  return html`Raise ${keys.map(([key], i) => html`${i > 0 && " and "}<code>${key}</code>`)} and run again.`;
}

function placesOf({ groups }: Study): string {
  if (groups.length === 1) return "";
  const hit = groups.filter(({ unsettled }) => unsettled > 0);
  const worst = hit.sort((a, b) => b.unsettled / b.runs - a.unsettled / a.runs).slice(0, 3);
  const places = worst
    .map(({ label, unsettled, runs }) =>
      runs === 1 ? label : `${label} (${percent(unsettled, runs)})`,
    )
    .join("; ");
  return hit.length > worst.length
    ? `, in ${figure(hit.length)} conditions, among them ${places}`
    : `, in ${places}`;
}

export function keptNote({
  kept,
  totals,
  samples,
  singles,
  records,
  settling,
  plan,
}: Study): Markup | null {
  if (kept === null) return null;
  const lost = [
    settling && "the chart of periods",
    settling && pairedAxes(plan, samples).length > 0 && "paired differences",
    records.length > 0 && "records other than of lifespan",
    singles.groups.length > 0 && "the periods and peaks of some patterns",
  ].filter((part) => part !== false);
  return html`<p class="plain" id="kept">Under <code>keep</code>, runs.csv holds ${figure(kept)} of the ${counted(totals.runs, "run")}.
Every figure and chart here is of all runs, from their totals.${lost.length > 0 && ` What takes a row for each run could not be drawn: ${listed(lost)}.`}</p>`;
}

export function unfinishedNote({ finished, totals, plan, groups }: Study): Markup | null {
  if (finished) return null;
  const last = groups.at(-1)!;
  const planned = plan.conditions[last.condition - 1]!.runs;
  const order =
    last.runs < planned && !last.sampled && ", which are its first members and no fair sample";
  const cut =
    last.runs < planned &&
    groups.length > 1 &&
    ` Of ${last.label}, it has ${figure(last.runs)} of ${counted(planned, "run")}`;
  const waiting = plan.conditions.length - groups.length;
  return html`<p class="caveat" id="unfinished"><b>This experiment is unfinished.</b> The report covers the first
${figure(totals.runs)} of its ${counted(totalRuns(plan), "run")} (${percent(totals.runs, totalRuns(plan))})${groups.length === 1 && order}.${cut && html`${cut}${order}.`}
${waiting > 0 && `Not begun: ${counted(waiting, "condition")}.`} Report again when it is complete.</p>\n`;
}
