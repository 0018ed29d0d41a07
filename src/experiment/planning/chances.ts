// Combines a sweep's chances, and refuses those that a condition's rule or grid cannot have.
import { asTotalistic, singleCounts } from "../../core/notation/counts.js";
import { takesChances } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import { type ChanceColumn, countsOfColumn } from "../axes.js";
import { chanceIn } from "../chances.js";
import type { Condition } from "../plan.js";
import { ruleOfCondition } from "../runs.js";
import type { Sweep, SweptChance } from "./sweeps.js";

type Placed = Pick<Condition, "rule" | "table" | "grid">;
type Combination = readonly (readonly [ChanceColumn, number])[];

/** Gives a function that lists the `chances` of the conditions for one rule and grid. */
export function chanceCombiner(sweep: Sweep): (setting: Placed) => Condition["chances"][] {
  checkOverlap(sweep);
  let all: Combination[] = [[]];
  for (const { column, values } of sweep.chances) {
    const chances = values.all();
    all = all.flatMap((others) => chances.map((chance) => [...others, [column, chance] as const]));
  }
  return (placed) => {
    for (const swept of sweep.chances) checkSetting(swept, placed, sweep);
    return all.map((combination) => {
      const entries = combination.filter(([column, value]) => value !== chanceIn(placed, column));
      // The order of the keys in the config must change neither a run nor a condition's identity.
      entries.sort(([a], [b]) =>
        (countsOfColumn(a) ?? "").localeCompare(countsOfColumn(b) ?? "", "en"),
      );
      return entries.length > 0 ? Object.fromEntries(entries) : undefined;
    });
  };
}

function checkOverlap({ chances, context }: Sweep): void {
  const owners = new Map<string, unknown>();
  for (const { column, path } of chances) {
    const key = countsOfColumn(column);
    for (const count of key ? singleCounts(key) : []) {
      if (owners.has(count)) {
        throw new InputError(
          `${context.keyPlace(...path)}: ${count} is in both ${owners.get(count)} and ${path.at(-1)}. ` +
            "Give each count one chance.",
        );
      }
      owners.set(count, path.at(-1));
    }
  }
}

function checkSetting(
  { column, path, values }: SweptChance,
  setting: Placed,
  { context }: Sweep,
): void {
  const refuse = (need: string): never => {
    throw new InputError(`${context.keyPlace(...path)}: ${path.join(".")} needs ${need}.`);
  };
  const counts = countsOfColumn(column);
  const ordinary = chanceIn(setting, column);
  const isUsed = values.all().some((value) => value !== ordinary);
  if (isUsed && setting.grid === "plane") {
    refuse("a bounded grid, and this runs on the plane. Add one, such as grid: torus:64x64");
  }
  if (!isUsed && !counts) return;
  const rule = ruleOfCondition(setting);
  if (!takesChances(rule)) {
    refuse(
      `a rule of two states on the 3x3 neighbourhood, which ${rule.name} is not. Drop one of the two`,
    );
  }
  if (!counts) return;
  const { neighbours } =
    asTotalistic(rule) ??
    refuse(`a rule that is written with counts alone, such as B3/S23, and this is ${rule.name}`);
  if (Number(counts.at(-1)) > neighbours) {
    refuse(`${counts.at(-1)} neighbours, and a cell has ${neighbours} in ${rule.name}`);
  }
}
