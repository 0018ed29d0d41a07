// The census, with a drawing of each kind of object.
import { percent } from "../../core/support/messages.js";
import { parseApgcode } from "../../formats/apgcode.js";
import { html, type Markup } from "../markup.js";
import type { Census, ObjectKind } from "../study/census.js";
import { counted, exact } from "../wording.js";
import { shapeDrawing } from "./pictures.js";
import type { RleEmbedder } from "./starts.js";

const OPEN_KINDS = 24;

/** Past `most` kinds, those between the commonest and the rarest are left out. */
export function objectGallery(census: Census, most: number, rle: RleEmbedder): Markup {
  const { kinds } = census;
  const omitted = Math.max(0, kinds.length - most);
  // The cards are made from the rarest up, so that those get the room for their RLE first.
  const cards = kinds
    .toSpliced(Math.ceil(most / 2), omitted)
    .reverse()
    .map((kind) => objectCard(kind, census, rle))
    .reverse();
  const list = (some: readonly Markup[]): Markup => html`<ul class="objects">${some}</ul>`;
  const rest = cards.slice(OPEN_KINDS);
  const note = omitted > 0 && `; ${exact(omitted)} of middling frequency are only in census.csv`;
  return html`${list(cards.slice(0, OPEN_KINDS))}${
    rest.length > 0 &&
    html`<details><summary>${counted(rest.length, "rarer kind")}${note}</summary>${list(rest)}</details>`
  }`;
}

function objectCard(
  { apgcode, name, count, group, run }: ObjectKind,
  { objects, rule }: Census,
  rle: RleEmbedder,
): Markup {
  // Only the codes of still lifes, oscillators and spaceships spell out their cells.
  const reason = apgcode === "other" ? "made by the edge or the wrap" : "too large for an apgcode";
  const picture = /^x[spq]/.test(apgcode)
    ? shapeDrawing(parseApgcode(apgcode, rule), apgcode)
    : html`<div class="missing">${reason}</div>`;
  return html`<li>${picture}
${name !== null && html`<b>${name}</b>`}<code>${apgcode}</code>
<span>${exact(count)} · ${percent(count, objects)}</span>${rle.folded({ group, run }, `first in run ${run}`)}</li>\n`;
}
