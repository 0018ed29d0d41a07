// census.csv and growth.csv, added up over the conditions of each rule.
import type { Rule } from "../../core/rule.js";
import { settingOf } from "../../experiment/runs.js";
import { groupedBy, sumOf } from "../lists.js";
import { type GrowthRow, rowsOf } from "../rows.js";
import { type Group, type OutcomeCounts, outcomesOf, phraseOf, ruleLabelOf } from "./design.js";
import { EXPERIMENT, type Results } from "./results.js";

const MOST_CENSUSES = 8;

/** Something that runs left, with the first run that left it. */
interface Found {
  readonly apgcode: string;
  readonly group: Group;
  readonly run: number;
  count: number;
}

export interface ObjectKind extends Found {
  readonly name: string | null;
}

/** A gun or a puffer. */
export interface GrowthSource extends Found, Pick<GrowthRow, "kind" | "period" | "velocity"> {}

/**
 * The objects of several conditions together. Rules are kept apart, as each has its own objects. So
 * are soups and patterns, as one long-lived pattern would skew the shares of many soups, and
 * so are the folders of a comparison.
 */
export interface Census {
  /** "soups under B3/S23". */
  readonly source: string;
  /** An apgcode does not tell what its layers mean. */
  readonly rule: Rule;
  readonly outcomes: OutcomeCounts;
  readonly objects: number;
  /** Commonest first. */
  readonly kinds: readonly ObjectKind[];
}

export interface Censuses {
  readonly shown: readonly Census[];
  /** Includes those for which the page has no room. */
  readonly count: number;
}

function sourceOf(group: Group): string {
  const source = `${group.pattern === null ? "soups" : "patterns"} under ${ruleLabelOf(group)}`;
  const experiment = phraseOf(group, EXPERIMENT);
  return experiment ? `${source} in ${experiment}` : source;
}

export async function readCensuses(results: Results, groups: readonly Group[]): Promise<Censuses> {
  if (!results.has("census")) return { shown: [], count: 0 };
  const soupsFirst = groups
    .filter(({ folder }) => folder.plan.census)
    .sort((a, b) => Number(!!a.pattern) - Number(!!b.pattern));
  const all = groupedBy(soupsFirst, sourceOf).filter((members) =>
    members.some(({ still, oscillating, moving }) => still + oscillating + moving > 0),
  );
  const chosen = all.slice(0, MOST_CENSUSES);
  const found = new Map(chosen.map(([first]) => [sourceOf(first!), new Map<string, ObjectKind>()]));
  for await (const { apgcode, name, count, ...row } of rowsOf(results, "census")) {
    const group = groups[row.condition - 1]!;
    const kinds = found.get(sourceOf(group));
    if (!kinds) continue;
    if (!kinds.has(apgcode)) {
      kinds.set(apgcode, { apgcode, name, group, run: row.first_run, count: 0 });
    }
    kinds.get(apgcode)!.count += count;
  }
  const shown = chosen.map((members) => {
    const source = sourceOf(members[0]!);
    const kinds = [...found.get(source)!.values()];
    return {
      source,
      rule: settingOf(members[0]!.planned).rule,
      outcomes: outcomesOf(members),
      objects: sumOf(kinds, ({ count }) => count),
      kinds: kinds.sort((a, b) => b.count - a.count || (a.apgcode < b.apgcode ? -1 : 1)),
    };
  });
  return { shown: shown.filter(({ objects }) => objects > 0), count: all.length };
}

/** Commonest first. */
export async function readGrowthSources(
  results: Results,
  groups: readonly Group[],
): Promise<GrowthSource[]> {
  const sources = new Map<string, GrowthSource>();
  for await (const row of rowsOf(results, "growth")) {
    const { apgcode, kind, period, velocity, first_run: run } = row;
    const group = groups[row.condition - 1]!;
    const key = [group.rule, apgcode, period, velocity].join(" ");
    if (!sources.has(key)) {
      sources.set(key, { apgcode, kind, period, velocity, run, group, count: 0 });
    }
    sources.get(key)!.count += row.count;
  }
  return [...sources.values()].sort((a, b) => b.count - a.count || a.run - b.run);
}
