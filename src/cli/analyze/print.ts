import type { Subject } from "../../analysis/pattern-analysis.js";
import { cellsOf } from "../../core/cells.js";
import { counted, grouped } from "../../core/support/messages.js";
import type { RunLimits } from "../../core/verdict.js";
import { memberRle } from "../../formats/member-rle.js";
import type { PlacedPattern } from "../../formats/sources/placed.js";
import { mapInOrder } from "../../run/pool/pool.js";
import { toRecord } from "../../store/tables/pattern-record.js";
import type { Activity } from "../progress.js";
import { hasReader, print, warn } from "../terminal.js";
import type { PlacedFamily } from "./subjects.js";
import { analysisLine, analysisText, unsettledAdvice } from "./text.js";

export interface AnalysisRequest {
  readonly limits: RunLimits;
  readonly census: boolean;
  readonly json: boolean;
}

/** A pattern, or one member of a family. */
interface Item {
  readonly pattern: Subject;
  /** The number of its pattern or family, from 1. */
  readonly condition: number;
  readonly member?: { readonly rle: string; readonly index: number; readonly count: number };
}

/** Prints each analysis as soon as those before it are done, numbered as in runs.csv. */
export async function printAnalyses(
  subjects: readonly (PlacedPattern | PlacedFamily)[],
  { limits, census, json }: AnalysisRequest,
  activity: Activity,
): Promise<void> {
  const begin = (index: number, detail = ""): void => {
    const place = subjects.length > 1 ? ` (${index + 1} of ${subjects.length})` : "";
    if (subjects[index]) activity.begin(`Analyzing ${subjects[index].name}${place}${detail}`);
  };
  const analyses = mapInOrder("analyze", itemsOf(subjects), ({ pattern, member }) => ({
    pattern,
    limits,
    // A member gets one line of text, which has no room for a census.
    options: { census: census && (json || !member) },
  }));
  /** How many members of the current family each limit has stopped. */
  const stopped = new Map<string, number>();
  let run = 0;
  begin(0);
  for await (const [{ pattern, condition, member }, facts] of analyses) {
    const analysis = { pattern, ...facts };
    if (json) {
      const record = toRecord(analysis, ++run, condition);
      print(JSON.stringify(member ? { ...record, cells: member.rle } : record));
    } else {
      const gap = condition > 1 && !member?.index ? "\n" : "";
      print(gap + (member ? analysisLine(member.rle, analysis) : analysisText(analysis)));
    }
    if (!hasReader()) return;

    const { verdict } = facts.result;
    const advice = !member && unsettledAdvice(analysis);
    if (advice) warn(advice);
    if (member && "limit" in verdict)
      stopped.set(verdict.limit, (stopped.get(verdict.limit) ?? 0) + 1);
    if (member && member.index + 1 < member.count) {
      begin(condition - 1, `, ${Math.floor((100 * member.index) / member.count)}% done`);
      continue;
    }
    for (const [limit, members] of stopped) {
      warn(
        `${counted(members, "member", grouped)} of ${pattern.name} did not settle. ` +
          `Raise --${limit.replace("_", "-")} to go on.`,
      );
    }
    stopped.clear();
    begin(condition);
  }
}

function* itemsOf(subjects: readonly (PlacedPattern | PlacedFamily)[]): Generator<Item> {
  for (const [position, subject] of subjects.entries()) {
    const { name, rule, grid } = subject;
    const condition = position + 1;
    if (!("member" in subject)) {
      yield { pattern: { name, rule, grid, cells: subject.cells }, condition };
      continue;
    }
    const { count } = subject;
    for (let index = 0; index < count; index++) {
      // Members may be drawn on one bitmap, so their cells are copied out.
      const start = subject.member(index);
      const member = { rle: memberRle(start), index, count };
      yield { pattern: { name, rule, grid, cells: cellsOf(start) }, condition, member };
    }
  }
}
