import type { Counts } from "../study/scan-runs.js";
import type { Followed } from "../study/study.js";
import { counted, figure } from "../wording.js";
import { caveatFor, flagged } from "./caveat.js";
import type { Chart } from "./chart.js";
import { FONT_SIZE, linear, shortened } from "./style.js";
import { lineColours, selectionNote } from "./time.js";

/** Lifespans have a long tail, and a few records would squeeze all other runs into one bar. */
const SHARE_SHOWN = 0.995;

export interface Histogram {
  readonly width: number;
  /** For each sample, the count in each bin from zero on. */
  readonly bins: readonly (readonly number[])[];
  readonly beyond: number;
}

/** Bins of one round width for all the samples. */
export function histogramOf(samples: readonly Counts[]): Histogram {
  const sizes = samples.map((counts) => [...counts.values()].reduce((a, b) => a + b, 0));
  const reach = Math.max(...samples.map((counts, i) => quantile(counts, sizes[i]! * SHARE_SHOWN)));
  const wished = Math.min(60, Math.max(10, 2 * Math.sqrt(Math.max(...sizes))));
  const width = roundUp((reach + 1) / wished);
  const length = Math.floor(reach / width) + 1;
  let beyond = 0;
  const bins = samples.map((counts) => {
    const own = new Array<number>(length).fill(0);
    for (const [value, count] of counts) {
      if (value < length * width) own[Math.floor(value / width)]! += count;
      else beyond += count;
    }
    return own;
  });
  return { width, bins, beyond };
}

function quantile(counts: Counts, rank: number): number {
  let seen = 0;
  for (const [value, count] of [...counts].sort(([a], [b]) => a - b)) {
    seen += count;
    if (seen >= rank) return value;
  }
  return 0;
}

/** The next of 1, 2, 5, 10, 20, 50 and so on. */
function roundUp(value: number): number {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, value)));
  return [1, 2, 5, 10].map((step) => step * power).find((round) => round >= value)!;
}

export function histogramChart(
  family: Followed,
  lifespans: ReadonlyMap<number, Counts>,
): Chart | null {
  const samples = family.featured.map(({ condition }) => lifespans.get(condition)!);
  if (samples.every((counts) => counts.size < 2)) return null;
  const { width, bins, beyond } = histogramOf(samples);
  const end = width * bins[0]!.length;
  const several = samples.length > 1;
  const caption =
    `Each bar spans ${counted(width, "generation")}.` +
    (several ? " Each panel has its own vertical scale." : "") +
    (beyond > 0 ? ` Off the right edge: ${counted(beyond, "run")} of ${figure(end)} or more.` : "");
  return {
    id: "lifespan-histogram",
    title: "Distribution of lifespans",
    caption: caption + selectionNote(family),
    caveat: caveatFor(family.featured, "They have no lifespan, and are missing from the bars."),
    spec: (layout) => ({
      autosize: "pad",
      spacing: 8,
      vconcat: family.featured.map(({ label, unsettled }, line) => {
        const x = linear(
          { field: "from", title: "Lifespan (generations)", ticks: layout.ticks },
          true,
        );
        const y = linear({ field: "runs", title: "Runs", ticks: several ? 2 : 6 }, true);
        const bare = line < samples.length - 1 ? { title: null, labels: false } : {};
        const text = flagged(shortened(label, layout.width - 120), unsettled > 0);
        const title = { text, fontSize: FONT_SIZE, anchor: "end", offset: 2 } as const;
        const values = bins[line]!.map((runs, i) => {
          return { line, runs, from: i * width, to: (i + 1) * width };
        });
        return {
          ...(several ? { title } : {}),
          width: layout.width - 76,
          height: several ? Math.max(48, 200 / samples.length) : layout.plotHeight - 40,
          data: { values: values.filter(({ runs }) => runs > 0) },
          mark: { type: "rect", stroke: "white", strokeWidth: 0.5 },
          encoding: {
            x: { ...x, scale: { domain: [0, end], nice: false }, axis: { ...x.axis, ...bare } },
            x2: { field: "to" },
            y: { ...y, axis: { ...y.axis, minExtent: 36 } },
            y2: { datum: 0 },
            color: { ...lineColours(family, layout), legend: null },
          },
        };
      }),
    }),
  };
}
