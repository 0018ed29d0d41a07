import { commonName } from "../../analysis/census/names.js";
import type { Analysis, SortedCensus } from "../../analysis/pattern-analysis.js";
import { gridName } from "../../core/grid.js";
import { LIMITS } from "../../core/limits.js";
import type { Rule } from "../../core/rule.js";
import { counted } from "../../core/support/messages.js";
import type { GrowthSource, RunResult } from "../../core/verdict.js";
import { outcomeText, verdictText } from "../../core/verdict-text.js";
import { formatTable } from "../table.js";
import { stdoutColour } from "../terminal.js";

/** A label and its text, which may take several lines. It is left out if the text is null. */
type Fact = readonly [label: string, text: string | null];

const LABEL_WIDTH = 12;

/** A sentence, and under it a line or a table for each fact. */
export function analysisText(analysis: Analysis): string {
  const { pattern, result, collection } = analysis;
  const census = analysis.census ?? collection?.census;
  const facts: Fact[] = [
    ["rule", pattern.rule.name],
    ["grid", gridName(pattern.grid)],
    ["outcome", outcomeText(result.verdict)],
    ["reason", collection && reasonText(collection)],
    ["population", populationText(result)],
    ...traitFacts(analysis),
    ["growth", result.growth && growthText(result.growth)],
    ["ships", shipsText(analysis)],
    [collection ? "objects" : "census", census?.length ? censusText(census, pattern.rule) : null],
  ];
  const lines = facts.flatMap(([label, text]) => {
    const indented = text?.replaceAll("\n", "\n".padEnd(LABEL_WIDTH + 3));
    return indented ? `  ${stdoutColour.dim(label.padEnd(LABEL_WIDTH))}${indented}` : [];
  });
  const verdict = verdictText(result.verdict, result.finalPopulation);
  return [`${stdoutColour.bold(pattern.name)} ${verdict}.`, ...lines].join("\n");
}

/** The verdict alone, on one line. */
export function analysisLine(name: string, { result }: Analysis): string {
  const { verdict, finalPopulation } = result;
  const outcome = verdict.outcome === "extinct" ? "" : ` (${outcomeText(verdict)})`;
  return `${stdoutColour.bold(name)} ${verdictText(verdict, finalPopulation)}${outcome}.`;
}

/** What to do about an unsettled pattern; null for any other. */
export function unsettledAdvice({ pattern, result, collection }: Analysis): string | null {
  const { verdict } = result;
  if (verdict.outcome !== "unsettled") return null;
  const flag = `--${verdict.limit.replace("_", "-")}`;
  if (!collection) return `${pattern.name} did not settle. Raise ${flag} to go on.`;
  const remedy =
    collection.period > LIMITS.generations
      ? "No limit is that high; analyze its objects one by one."
      : `Raise ${flag} to at least that.`;
  return `${pattern.name} has a period of ${collection.period}, which is past the limit. ${remedy}`;
}

function reasonText({ period, census }: NonNullable<Analysis["collection"]>): string {
  if (!census || (census.length === 1 && census[0]![1] === 1))
    return `it repeats, but only every ${period} generations`;
  return `its objects each repeat, but all together only every ${period} generations`;
}

function populationText({ populations, peakPopulation, peakGeneration }: RunResult): string {
  const start = `${populations[0]} at the start`;
  if (peakGeneration === 0) return `${start}, which is its peak`;
  return `${start}, peak ${peakPopulation} at generation ${peakGeneration}`;
}

function traitFacts({ traits }: Analysis): Fact[] {
  if (!traits) return [];
  const { speed, velocity, mod, minPopulation, maxPopulation, box, heat, volatility, rules } =
    traits;
  const rounded = (value: number): string => String(Number(value.toFixed(2)));
  const range = minPopulation < maxPopulation ? `${minPopulation} to ${maxPopulation}` : null;
  const changes: Fact[] = [
    ["cells", `${range ?? minPopulation} over a period`],
    ["mod", mod === null ? null : String(mod)],
    ["speed", speed],
    ["velocity", velocity],
    ["heat", rounded(heat)],
    ["volatility", rounded(volatility)],
  ];
  return [
    // Nothing in a still life changes.
    ...(heat > 0 ? changes : []),
    ["box", box && `${box.width}x${box.height}`],
    ["min rule", rules?.min ?? null],
    ["max rule", rules?.max ?? null],
  ];
}

function growthText(sources: readonly GrowthSource[]): string {
  const rows = sources.map(({ apgcode, kind, period, velocity }) => [
    kind ? `${kind}, period ${period}` : "of unknown kind",
    velocity ?? "",
    apgcode,
  ]);
  return listText(counted(sources.length, "source"), rows);
}

function shipsText({ spaceships, traits }: Analysis): string | null {
  if (!spaceships?.length || traits) return null;
  const ships = spaceships.reduce((sum, { count }) => sum + count, 0);
  const rows = spaceships.map(({ count, velocity, apgcode }) => [String(count), velocity, apgcode]);
  return listText(counted(ships, "ship"), rows);
}

function censusText(census: SortedCensus, rule: Rule): string {
  const objects = census.reduce((sum, [, count]) => sum + count, 0);
  const rows = census.map(([apgcode, count]) => [
    String(count),
    commonName(apgcode, rule) ?? "",
    apgcode,
  ]);
  return listText(counted(objects, "object"), rows);
}

function listText(total: string, rows: string[][]): string {
  // The total takes the place of the table's empty heading.
  return total + formatTable(["", "", ""], rows);
}
