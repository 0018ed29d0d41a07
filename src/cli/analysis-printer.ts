import { analyze } from "../analysis/pattern-analysis.js";
import { memberCount, memberOf } from "../core/families/family.js";
import { counted, grouped } from "../core/support/messages.js";
import type { RunLimits } from "../core/verdict.js";
import { memberRle } from "../formats/member-rle.js";
import type { PlacedPattern } from "../formats/sources/placed.js";
import { toRecord } from "../store/tables/pattern-record.js";
import type { PlacedFamily } from "./analysis-subjects.js";
import { analysisLine, analysisText, unsettledAdvice } from "./analysis-text.js";
import type { Activity } from "./progress.js";
import { hasReader, print, warn } from "./terminal.js";

export interface AnalysisRequest {
  readonly limits: RunLimits;
  readonly census: boolean;
  readonly json: boolean;
}

/** Prints each analysis as soon as it is made, and numbers them as runs.csv would. */
export class AnalysisPrinter {
  private runs = 0;

  constructor(
    private readonly request: AnalysisRequest,
    private readonly activity: Activity,
  ) {}

  async printAll(subjects: readonly (PlacedPattern | PlacedFamily)[]): Promise<void> {
    for (const [index, subject] of subjects.entries()) {
      const place = subjects.length > 1 ? ` (${index + 1} of ${subjects.length})` : "";
      this.activity.begin(`Analyzing ${subject.name}${place}`);
      const gap = index > 0 ? "\n" : "";
      if ("family" in subject) await this.printFamily(subject, index + 1, gap);
      else this.printPattern(subject, index + 1, gap);
      if (!(await hasReader())) return;
    }
  }

  private printPattern(pattern: PlacedPattern, condition: number, gap: string): void {
    const { limits, census, json } = this.request;
    const analysis = analyze(pattern, limits, { census });
    const run = ++this.runs;
    print(json ? JSON.stringify(toRecord(analysis, run, condition)) : gap + analysisText(analysis));
    const advice = unsettledAdvice(analysis);
    if (advice) warn(advice);
  }

  private async printFamily(placed: PlacedFamily, condition: number, gap: string): Promise<void> {
    const { limits, census, json } = this.request;
    const { name, family, rule, grid } = placed;
    const count = memberCount(family);
    const stops = new Map<string, number>();
    for (let index = 0; index < count; index++) {
      const member = memberOf(family, index, grid);
      const cells = memberRle(member);
      // A line has no room for the census.
      const analysis = analyze({ name, rule, grid, cells: member }, limits, {
        census: census && json,
      });
      const run = ++this.runs;
      if (json) print(JSON.stringify({ ...toRecord(analysis, run, condition), cells }));
      else print((index === 0 ? gap : "") + analysisLine(cells, analysis));
      const { verdict } = analysis.result;
      if ("limit" in verdict) stops.set(verdict.limit, (stops.get(verdict.limit) ?? 0) + 1);
      if (!(await hasReader())) return;
      this.activity.begin(`Analyzing ${name}, ${Math.floor((100 * index) / count)}% done`);
    }
    for (const [limit, members] of stops) {
      warn(
        `${counted(members, "member", grouped)} of ${name} did not settle. ` +
          `Raise --${limit.replace("_", "-")} to go on.`,
      );
    }
  }
}
