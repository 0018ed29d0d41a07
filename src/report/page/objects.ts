import { boundsOf, forEachCell } from "../../core/cells.js";
import { percent } from "../../core/support/messages.js";
import { parseApgcode } from "../../formats/apgcode.js";
import { html, type Markup } from "../markup.js";
import { grow, longerSide, resized } from "../pictures/rectangle.js";
import type { Ash, Kind } from "../study/census.js";
import { counted, figure } from "../wording.js";
import type { Takeaways } from "./takeaways.js";

const OPEN_KINDS = 24;

/** A drawing of each kind of object. Past `most`, those between common and rare are left out. */
export function objectGallery(ash: Ash, most: number, takeaways: Takeaways): Markup {
  const { kinds } = ash;
  const omitted = Math.max(0, kinds.length - most);
  const drawn = kinds.toSpliced(Math.ceil(most / 2), omitted);
  // The rarest are first to get what room there is for their soups.
  const cards = drawn
    .reverse()
    .map((kind) => objectCard(kind, ash, takeaways))
    .reverse();
  const list = (some: readonly Markup[]): Markup => html`<ul class="objects">${some}</ul>`;
  const rest = cards.slice(OPEN_KINDS);
  const note = omitted > 0 && `; ${figure(omitted)} of middling frequency are only in census.csv`;
  return html`${list(cards.slice(0, OPEN_KINDS))}${
    rest.length > 0 &&
    html`<details><summary>${counted(rest.length, "rarer kind")}${note}</summary>${list(rest)}</details>`
  }`;
}

function objectCard(
  { apgcode, name, count, firstRun }: Kind,
  { objects, states }: Ash,
  takeaways: Takeaways,
): Markup {
  // Of the codes in a census, only those of still lifes, oscillators and ships spell out cells.
  const reason = apgcode === "other" ? "made by the edge or the wrap" : "too large for an apgcode";
  const picture = /^x[spq]/.test(apgcode)
    ? drawing(apgcode, states)
    : html`<div class="missing">${reason}</div>`;
  return html`<li>${picture}
${name !== null && html`<b>${name}</b>`}<code>${apgcode}</code>
<span>${figure(count)} · ${percent(count, objects)}</span>${takeaways.rle(firstRun, `first in run ${firstRun}`)}</li>\n`;
}

/** The dying cells of a Generations rule are drawn faint. */
function drawing(apgcode: string, states: number): Markup {
  const cells = parseApgcode(apgcode, states);
  const bounds = grow(boundsOf(cells), 1);
  // Small objects share one scale, so that their sizes can be compared.
  const side = Math.max(9, longerSide(bounds));
  const { left, top } = resized(bounds, side, side);
  const paths = { live: "", dying: "" };
  forEachCell(cells, (x, y, state) => {
    paths[state === 1 ? "live" : "dying"] += `M${x - left} ${y - top}h.9v.9h-.9z`;
  });
  const dying = paths.dying && html`<path opacity="0.4" d="${paths.dying}"/>`;
  return html`<svg role="img" aria-label="${apgcode}" viewBox="0 0 ${side} ${side}"><path d="${paths.live}"/>${dying}</svg>`;
}
