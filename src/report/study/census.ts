import { settingOf } from "../../experiment/runs.js";
import type { ResultFolder } from "../../store/folder.js";
import { rowsOf } from "../rows.js";
import type { Group } from "./design.js";
import { settledRuns } from "./measures.js";

const MOST_CENSUSES = 8;

export interface Kind {
  readonly apgcode: string;
  readonly name: string | null;
  readonly firstRun: number;
  count: number;
}

/**
 * The ash of several conditions together. Rules are kept apart, as each has its own objects, and so
 * are soups and patterns, as one long-lived pattern would skew the shares of many soups.
 */
export interface Ash {
  /** "soups under B3/S23". */
  readonly source: string;
  /** The number of states in its rule, which an apgcode does not tell. */
  readonly states: number;
  readonly conditions: number;
  readonly settledRuns: number;
  readonly unsettledRuns: number;
  readonly objects: number;
  /** Commonest first. */
  readonly kinds: readonly Kind[];
}

export interface Censuses {
  readonly shown: readonly Ash[];
  /** With those for which there is no room. */
  readonly count: number;
}

function sourceOf({ pattern, ruleLabel }: Group): string {
  return `${pattern === null ? "soups" : "patterns"} under ${ruleLabel}`;
}

export async function readCensus(
  folder: ResultFolder,
  groups: readonly Group[],
): Promise<Censuses> {
  if (!folder.has("census")) return { shown: [], count: 0 };
  const littered = groups.filter((group) => settledRuns(group) > group.extinct);
  const soupsFirst = littered.sort((a, b) => Number(!!a.pattern) - Number(!!b.pattern));
  const names = [...new Set(soupsFirst.map(sourceOf))];
  const sources = new Map(
    names.slice(0, MOST_CENSUSES).map((name) => [name, new Map<string, Kind>()]),
  );
  for await (const row of rowsOf(folder, "census")) {
    const kinds = sources.get(sourceOf(groups[row.condition - 1]!));
    if (!kinds) continue;
    const { apgcode, name, first_run: firstRun } = row;
    if (!kinds.has(apgcode)) kinds.set(apgcode, { apgcode, name, firstRun, count: 0 });
    kinds.get(apgcode)!.count += row.count;
  }
  const shown = [...sources].map(([source, kinds]) => {
    const members = groups.filter((group) => sourceOf(group) === source);
    return {
      source,
      states: settingOf(folder.plan.conditions[members[0]!.condition - 1]!).rule.states,
      conditions: members.length,
      settledRuns: members.reduce((sum, group) => sum + settledRuns(group), 0),
      unsettledRuns: members.reduce((sum, { unsettled }) => sum + unsettled, 0),
      objects: [...kinds.values()].reduce((sum, { count }) => sum + count, 0),
      kinds: [...kinds.values()].sort(
        (a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1),
      ),
    };
  });
  return { shown: shown.filter(({ objects }) => objects > 0), count: names.length };
}
