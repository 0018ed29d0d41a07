import { type Family, familyGrid, familyName } from "../../core/families/family.js";
import { parseFamilies } from "../../core/families/parse-families.js";
import { peerWarnings } from "../../core/peers.js";
import { chooseSetting, type TypedSetting } from "../../core/placement.js";
import type { Setting } from "../../core/setting.js";
import { type PlacedPattern, readPlaced } from "../../formats/sources/placed.js";
import { type PatternFlags, readTypedSetting, warnOnceEach } from "../pattern-flags.js";

export interface PlacedFamily extends Setting {
  readonly name: string;
  readonly family: Family;
  readonly warnings: readonly string[];
}

/** Reads and places the patterns and families in their order, and prints their warnings. */
export async function loadSubjects(
  references: readonly string[],
  flags: PatternFlags,
): Promise<(PlacedPattern | PlacedFamily)[]> {
  const typed = readTypedSetting(flags);
  const margin = flags.margin ?? 0;
  let subjects: (PlacedPattern | PlacedFamily)[] = [];
  // Patterns are read together, so that one error lists all that fail.
  const waiting: string[] = [];
  const readWaiting = async (): Promise<void> => {
    subjects = subjects.concat(await readPlaced(waiting.splice(0), typed, margin));
  };
  for (const reference of references) {
    const families = parseFamilies(reference);
    if (families) {
      await readWaiting();
      subjects.push(...families.map((family) => placeFamily(family, typed, margin)));
    } else waiting.push(reference);
  }
  await readWaiting();
  warnOnceEach([typed.rule, ...subjects]);
  return subjects;
}

function placeFamily(family: Family, typed: TypedSetting, margin: number): PlacedFamily {
  const { rule, grid: wanted } = chooseSetting(null, typed);
  const grid = familyGrid(family, wanted, margin);
  return { name: familyName(family), family, rule, grid, warnings: peerWarnings(rule, grid) };
}
