// Text in drawings: its width, names down the side, and legends.
import { FONT_SIZE, type Layout } from "./theme.js";

/** Where Arial is missing, a browser may take DejaVu Sans, which is about this much wider. */
const SUBSTITUTE_FONT = 1.12;

/** In pixels, from Arial's widths by class of letter. */
export function textWidth(text: string, fontSize: number = FONT_SIZE): number {
  let ems = 0;
  for (const letter of text) {
    if (/[ .,:;/!'|()fijlrt-]/.test(letter)) ems += 0.31;
    else if (/[mwMW%@]/.test(letter)) ems += 0.9;
    else if (/[A-Z]/.test(letter)) ems += 0.71;
    else ems += letter.charCodeAt(0) < 0x2e80 ? 0.57 : 1;
  }
  return ems * fontSize * SUBSTITUTE_FONT;
}

export function widestOf(texts: readonly string[]): number {
  return Math.max(...texts.map((text) => textWidth(text)));
}

/** Fills each line with as many words as fit. */
export function wrap(words: readonly string[], width: number): string[] {
  const lines: string[] = [];
  for (const word of words.filter(Boolean)) {
    const fits = lines.length > 0 && textWidth(`${lines.at(-1)} ${word}`) <= width;
    lines.push(fits ? `${lines.pop()} ${word}` : word);
  }
  return lines;
}

/** Cuts from the middle, since paths and rules differ at their ends. */
export function shortened(text: string, width: number): string {
  if (textWidth(text) <= width) return text;
  const letters = [...text];
  for (let kept = Math.min(letters.length, Math.floor(width / 3)); ; kept--) {
    const head = Math.floor(kept / 3);
    const cut = `${letters.slice(0, head).join("")}…${letters.slice(head - kept).join("")}`;
    if (kept <= 1 || textWidth(cut) <= width) return cut;
  }
}

/** A Vega expression for the lines of the label that an axis or legend value indexes. */
export function labelExpression(labels: readonly (readonly string[])[]): string {
  // Vega's parser fails on a Unicode line separator in a string, and on a string such as
  // "constructor". So all white space becomes a blank, and every string starts with a line feed.
  const joined = labels.map((lines) =>
    lines.map((line) => `\n${line.replace(/\s/g, " ")}`).join(""),
  );
  return `slice(split(${JSON.stringify(joined)}[datum.value], "\\n"), 1)`;
}

const MOST_LABEL_LINES = 4;

/** Names down the side, which the data index by the field `row`. Long ones break into lines. */
export function namesChannel(
  names: readonly string[],
  title: string,
  { labelWidth }: Layout,
): { y: object; height: number } {
  const labels = names.map((name) => {
    const lines = wrap(name.split(/(?<=,|\bminus) /), labelWidth);
    const rest = lines.splice(MOST_LABEL_LINES - 1).join(" ");
    return [...lines, rest].filter(Boolean).map((line) => shortened(line, labelWidth));
  });
  const offsets = labels.map(({ length }) => ((1 - length) * FONT_SIZE) / 2);
  const y = {
    field: "row",
    title: textWidth(title) > labelWidth ? "Condition" : title,
    type: "ordinal",
    scale: { domain: names.map((_, index) => index) },
    axis: {
      labelLimit: 0,
      labelExpr: labelExpression(labels),
      labelLineHeight: FONT_SIZE,
      labelOffset: { expr: `[${offsets}][datum.value]` },
      ticks: false,
      labelPadding: 6,
      // The title stands level above the names, where it takes no width.
      ...{ titleAngle: 0, titleAlign: "right", titleBaseline: "bottom", titleX: -6, titleY: -4 },
    },
  };
  const step = 8 + FONT_SIZE * Math.max(...labels.map(({ length }) => length));
  return { y, height: step * names.length };
}

/** A colour or a dash for each name, which the data index by the field `series`. */
export function legendChannel(
  names: readonly string[],
  range: readonly unknown[],
  width: number,
  symbolType: "stroke" | "square" | "circle",
  shown = names.length > 1,
): object {
  const room = width - 80;
  const labels = names.map((name) => shortened(name, room - 50));
  const widest = widestOf(labels) + (symbolType === "stroke" ? 44 : 28);
  const legend = {
    columns: Math.max(1, Math.floor(room / widest)),
    labelLimit: 0,
    labelExpr: labelExpression(labels.map((label) => [label])),
    symbolType,
    symbolOpacity: 1,
    ...(symbolType === "stroke" ? { symbolSize: 560, symbolStrokeWidth: 2.5, clipHeight: 14 } : {}),
  };
  return {
    field: "series",
    title: null,
    type: "ordinal",
    scale: { domain: names.map((_, index) => index), range },
    legend: shown ? legend : null,
  };
}
