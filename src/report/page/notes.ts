// What the answer is to be read with: limits that were reached, and runs that are not done.
import { percent } from "../../core/support/messages.js";
import { isRandom } from "../../experiment/chances.js";
import { totalRuns } from "../../experiment/runs.js";
import { earlyChainsText, RANDOM_UPDATES_ADVICE } from "../../store/caveats.js";
import { sumOf } from "../lists.js";
import { html, listOf, type Markup } from "../markup.js";
import type { Study } from "../study/study.js";
import { counted, exact, sentences } from "../wording.js";

export function limitNotes(study: Study): Markup {
  const chains = study.avalanches && earlyChainsText(study.groups);
  return html`${unsettledNote(study)}${chains && html`<p class="caveat" id="chains">${chains}</p>`}`;
}

function unsettledNote(study: Study): Markup | null {
  const { outcomes, observations } = study;
  const { unsettled, runs } = outcomes;
  if (unsettled === 0) return null;
  const stopped = `${exact(unsettled)} of ${counted(runs, "run")} (${percent(unsettled, runs)}) had not settled when a limit stopped them.`;
  const exploded = sumOf([...(observations?.exploded.values() ?? [])], (count) => count);
  if (observations && exploded === 0) {
    return html`<p class="note" id="limits">${stopped} They were observed like all others.</p>`;
  }
  const lost =
    exploded > 0 && `${counted(exploded, "run")} exploded, and no mean is given from there on.`;
  return html`<p class="caveat" id="limits">${sentences(stopped, lost)} ${adviceOn(study)}</p>`;
}

/** A higher limit is advised only where it can help, which it cannot under noise. */
function adviceOn({ groups, folders, observations }: Study): Markup {
  const stopped = groups.filter(({ unsettled }) => unsettled > 0).map(({ planned }) => planned);
  const maySettle = !observations && stopped.some(({ chances }) => !chances?.noise);
  const reached = (["max_generations", "max_population"] as const)
    .filter((limit) => maySettle || limit === "max_population")
    .filter((limit) => folders.some(({ manifest }) => manifest.unsettled[limit] > 0))
    .map((limit) => html`<code>${limit}</code>`);
  const raise = reached.length > 0 && html`Raise ${listOf(reached)} to follow them further. `;
  return html`${raise}${!observations && stopped.some(isRandom) && RANDOM_UPDATES_ADVICE}`;
}

export function unfinishedNote({ folders, outcomes: { runs } }: Study): Markup | null {
  if (folders.every(({ finished }) => finished)) return null;
  const planned = sumOf(folders, ({ plan }) => totalRuns(plan));
  return html`<p class="caveat" id="unfinished"><b>This experiment is unfinished.</b>
The report covers the first ${exact(runs)} of its ${counted(planned, "run")} (${percent(runs, planned)}).
The last conditions may be missing or partly run, and the first members of a family are no fair sample of it.</p>\n`;
}
