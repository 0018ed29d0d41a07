import type { Axis } from "../../experiment/axes.js";
import { formatValue } from "../../store/tables/csv.js";
import { writable } from "../markup.js";
import { fieldOf, type Group, labelOf, levelsOf, phraseOf, type Sweep } from "../study/design.js";
import { isDistorted, type Measure, measure } from "../study/measures.js";
import { capitalized, estimateText, exactEstimate, FLAG, figure, listed } from "../wording.js";
import { distortionOf, flagged } from "./caveat.js";
import type { Chart } from "./chart.js";
import { FONT_SIZE, labelExpression, names, shortened, TIP, textWidth } from "./labels.js";
import { INK, NEUTRAL, PAPER } from "./palette.js";
import { extentOf } from "./rulers.js";

const MOST_ROWS = 120;
const MOST_CELLS = 2000;
/** Ink of a varying strength needs no colour of its own, and suits both backgrounds. */
const FAINTEST = 0.08;

/** Null unless two things vary, and there is room. */
export function heatMap(sweep: Sweep, quantity: Measure, id: string, title: string): Chart | null {
  const { groups, factors, scales } = sweep;
  if (factors.length < 2 || groups.length > MOST_CELLS) return null;
  const count = (axis: Axis): number => levelsOf(groups, [axis]).length;
  const [scale] = scales;
  const across = scale?.axis ?? factors.toSorted((a, b) => count(a) - count(b))[0]!;
  const down = factors.filter((factor) => factor !== across);
  const rows = levelsOf(groups, down);
  // Conditions that are no product would leave most cells empty.
  if (rows.length > MOST_ROWS || rows.length * count(across) > 1.5 * groups.length) return null;

  const columnOf = (group: Group): string =>
    across.text ? writable(phraseOf(group, across)) : formatValue(fieldOf(group, across.column));
  const ordered = scale ? groups.toSorted((a, b) => scale.numberOf(a) - scale.numberOf(b)) : groups;
  const columns = [...new Set(ordered.map(columnOf))];
  const estimates = measure(groups, quantity);
  const [least, most] = extentOf(estimates.map(({ mean }) => mean));
  const values = estimates.map((estimate) => {
    const { group, mean } = estimate;
    const distorted = isDistorted(group, quantity);
    return {
      row: rows.indexOf(labelOf(group, down)),
      column: columns.indexOf(columnOf(group)),
      strength: FAINTEST + ((1 - FAINTEST) * (mean - least)) / (most - least || 1),
      flag: distorted ? FLAG : "",
      text: estimateText(estimate).mean + (distorted ? FLAG : ""),
      tip: `${group.label}: ${flagged(exactEstimate(estimate), distorted)}`,
    };
  });
  const widest = (texts: readonly string[]): number =>
    Math.max(...texts.map((text) => textWidth(text)));
  return {
    id,
    title,
    caption: `Each cell is one condition, from ${figure(least)} (the faintest) to ${figure(most)} (the strongest).`,
    caveat: distortionOf(groups, quantity, `the cells marked ${FLAG}`),
    spec: (layout) => {
      const { y, height } = names(
        rows,
        capitalized(listed(down.map(({ label }) => label))),
        layout,
      );
      const cell = (layout.width - Math.min(layout.labelWidth, widest(rows)) - 20) / columns.length;
      const numbered = widest(values.map(({ text }) => text)) + 4 <= cell;
      const upright = !across.text || widest(columns) + 6 <= cell;
      const heads = columns.map((column) => shortened(column, Math.max(cell, 160)));
      const x = {
        field: "column",
        type: "ordinal",
        title: capitalized(across.label),
        scale: { domain: columns.map((_, index) => index) },
        axis: {
          labelExpr: labelExpression(heads.map((head) => [head])),
          labelAngle: upright ? 0 : -90,
          labelOverlap: true,
          labelSeparation: 4,
        },
      } as const;
      const edge = { stroke: PAPER, strokeWidth: cell > 8 ? 1 : 0 };
      return {
        width: layout.width,
        height: Math.max(height, Math.min(200, 36 * rows.length)),
        data: { values },
        encoding: { y, x },
        layer: [
          {
            mark: { type: "rect", fill: NEUTRAL, fillOpacity: { expr: "datum.strength" }, ...edge },
            encoding: TIP,
          },
          {
            transform: [{ filter: `${numbered} || datum.flag` }],
            mark: {
              type: "text",
              fontSize: numbered ? FONT_SIZE : FONT_SIZE - 2,
              fill: { expr: `datum.strength > 0.57 ? '${PAPER}' : '${INK}'` },
            },
            encoding: { text: { field: numbered ? "text" : "flag" } },
          },
        ],
      };
    },
  };
}
