import { DARK_COLOURS, INK, PAPER, SOFT_INK } from "../drawing/theme.js";

/** A style sheet outranks an SVG's own attributes, so one drawing serves both modes. */
const DARK_CHARTS = Object.entries(DARK_COLOURS)
  .flatMap(([light, dark]) =>
    ["fill", "stroke"].map((paint) => `.chart [${paint}="${light}"] { ${paint}: ${dark}; }`),
  )
  .join("\n  ");

export const STYLE = `
:root { --paper: ${PAPER}; --ink: ${INK}; --soft: ${SOFT_INK}; --line: #d9dee4; --wash: #f4f6f8; --link: #0063a0;
  --warm: #fff5ec; --shadow: #0004; }
* { box-sizing: border-box; }
html { -webkit-text-size-adjust: 100%; }
body { margin: 0 auto; padding: 28px 20px 64px; max-width: 800px; color: var(--ink); background: var(--paper);
  font: 16px/1.5 Arial, Helvetica, "Liberation Sans", sans-serif; overflow-wrap: anywhere; }
h1, h2, .answer, .findings { font-family: Charter, "Bitstream Charter", Georgia, P052, serif; }
h1 { margin: 0; font-size: 29px; line-height: 1.2; }
h2 { margin: 44px 0 12px; padding-bottom: 4px; border-bottom: 1px solid var(--line); font-size: 23px; }
h3 { margin: 24px 0 6px; font-size: 15px; }
a { color: var(--link); }
code { font: 0.88em Menlo, Consolas, "Liberation Mono", monospace; }
small { display: block; color: var(--soft); font-size: 12px; }
header p { margin: 0 0 4px; color: var(--soft); }
.answer { margin: 14px 0; font-size: 20px; line-height: 1.35; }
.answer small, .findings small { margin-top: 2px; font: 14px/1.4 Arial, Helvetica, "Liberation Sans", sans-serif; }
.terms { display: block; margin: 12px 0; padding: 6px 12px; background: var(--wash); font-size: 13px; line-height: 1.4; }
.terms div { margin: 3px 0; }
.terms dt { display: inline; color: var(--ink); font-weight: bold; }
.terms dt::after { content: ":"; }
.terms dd { display: inline; }
nav { display: flex; flex-wrap: wrap; gap: 2px 16px; margin-top: 20px; font-size: 14px; }
.findings { margin: 0; padding-left: 20px; font-size: 17px; }
.findings li { margin: 9px 0; }
.note, figcaption, summary { color: var(--soft); font-size: 14px; }
.caveat { margin: 12px 0; padding: 8px 12px; border-left: 3px solid #d55e00; background: var(--warm); font-size: 14px; }
#unfinished { margin-top: 24px; font-size: 16px; }
.values summary { margin: 0; padding: 4px 0; color: var(--link); }
.values .scroll { max-height: 22em; overflow-y: auto; color: var(--ink); }
.values td { white-space: normal; }
.cells .live, .cells .dying { fill: var(--ink); }
.cells .dying { opacity: 0.4; }
.cells .grid { fill: none; stroke: #8a949e; stroke-width: 0.5px; vector-effect: non-scaling-stroke; }
#answer th, #answer td { padding-block: 3px; vertical-align: middle; }
td .cells { width: 36px; height: 36px; margin-left: 6px; vertical-align: middle; }
figure { margin: 0; }
.chart { margin: 20px 0 28px; }
.chart svg { display: block; max-width: 100%; height: auto; }
.chart .narrow { display: none; }
.chart .narrow svg { width: 100%; max-width: 440px; }
figcaption p { margin: 4px 0; }
summary { margin: 12px 0; cursor: pointer; }
.scroll { overflow-x: auto; margin: 12px 0; }
table { width: 100%; border-collapse: collapse; font-size: 14px; font-variant-numeric: tabular-nums;
  line-height: 1.3; border-top: 2px solid var(--ink); border-bottom: 2px solid var(--ink); }
th, td { padding: 6px 8px; text-align: right; vertical-align: top; overflow-wrap: normal; }
td { white-space: nowrap; }
thead th { border-bottom: 1px solid var(--ink); vertical-align: bottom; }
tbody tr + tr > * { border-top: 1px solid var(--line); }
tbody th { font-weight: normal; overflow-wrap: anywhere; min-width: 8.5em; }
th:first-child { position: sticky; left: 0; padding-left: 0; background: var(--paper); text-align: left; }
dl { display: grid; grid-template-columns: max-content 1fr; gap: 4px 20px; font-size: 15px; }
dt { color: var(--soft); }
dd { margin: 0; }
.cards, .objects { display: grid; margin: 16px 0; padding: 0; list-style: none; }
.cards { grid-template-columns: repeat(auto-fit, minmax(min(320px, 100%), 1fr)); gap: 28px 32px; }
.catalogue .cards { grid-template-columns: repeat(auto-fill, minmax(min(230px, 100%), 1fr)); gap: 24px; }
.catalogue h3 { overflow-wrap: anywhere; }
.cards li { max-width: 560px; }
.cards h3, .cards p { margin: 0 0 4px; font-size: 14px; }
.cards figcaption { font-size: 12px; line-height: 1.35; margin-top: 3px; color: var(--ink); }
.pair { display: grid; grid-template-columns: 1fr 1fr; gap: 10px; }
.pair :is(img, svg) { display: block; width: 100%; height: auto; max-height: 280px; object-fit: contain; border: 1px solid var(--line); }
.missing { display: flex; align-items: center; aspect-ratio: 1; padding: 8px; background: var(--wash);
  color: var(--soft); font-size: 12px; line-height: 1.2; text-align: center; }
.command { display: block; margin-top: 6px; padding: 5px 8px; background: var(--wash); font-size: 12px; user-select: all; }
.command span { display: inline-block; }
.rle { font-size: 12px; text-align: left; white-space: normal; }
.rle summary { margin: 4px 0; color: var(--link); font-size: inherit; }
.rle pre { margin: 4px 0; padding: 5px 8px; max-height: 14em; overflow: auto; background: var(--wash); font-size: 11px;
  white-space: pre-wrap; user-select: all; }
td .rle[open] { min-width: 220px; }
.file { display: inline-block; font-size: 12px; }
/* An open card keeps its place and its width, and only grows downwards. */
.objects li { min-width: 0; }
.objects .command span { display: inline; }
.objects { grid-template-columns: repeat(auto-fill, minmax(104px, 1fr)); gap: 18px 12px; font-size: 13px; line-height: 1.3; }
.objects li > * { display: block; }
.objects svg, .objects .missing { width: 81px; height: 81px; margin-bottom: 4px; }
.objects li > code { max-height: 3.6em; overflow: auto; font-size: 11px; color: var(--soft); }
@media (min-width: 621px) { th:first-child { width: 26%; } }
@media screen and (max-width: 620px) {
  body { padding: 24px 14px 48px; }
  h1 { font-size: 23px; }
  .answer { font-size: 18px; }
  .chart .wide { display: none; }
  .chart .narrow { display: block; }
  /* A shadow shows at the edge for as long as there is more of the table beyond it. */
  .scroll { background: linear-gradient(to left, var(--paper) 50%, transparent) right / 40px 100% no-repeat local,
    linear-gradient(to left, var(--shadow), transparent) right / 12px 100% no-repeat scroll; }
}
@media screen and (prefers-color-scheme: dark) {
  :root { --paper: ${DARK_COLOURS[PAPER]}; --ink: ${DARK_COLOURS[INK]}; --soft: ${DARK_COLOURS[SOFT_INK]}; --line: #353d47; --wash: #1e242b; --link: #6cb8f0;
    --warm: #2d2015; --shadow: #fff5; }
  /* Swaps light and dark, and leaves the hues as they were. */
  img { filter: invert(0.91) hue-rotate(180deg); }
  .pair img { border-color: #c4ccd4; }
  ${DARK_CHARTS}
}
@page { margin: 16mm; }
@media print {
  body { padding: 0; print-color-adjust: exact; }
  nav, .rle:not(.objects .rle, td .rle), .file, .values { display: none; }
  a { color: inherit; text-decoration: none; }
  .findings { font-size: 15px; }
  h2, h3, summary { break-after: avoid; }
  figure, tr, li, .caveat { break-inside: avoid; }
  .cards { grid-template-columns: 1fr 1fr; }
  .scroll { overflow: visible; }
  table { font-size: 11px; }
  th:first-child { position: static; }
  details:has(> .objects)::details-content { content-visibility: visible; }
}
`;
