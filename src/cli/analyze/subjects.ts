import { collisionsOf } from "../../analysis/collisions.js";
import type { Start } from "../../core/cells.js";
import {
  type Family,
  familyGrid,
  familyName,
  memberCount,
  memberOf,
} from "../../core/families/family.js";
import { parseFamilies } from "../../core/families/parse-families.js";
import { PLANE } from "../../core/grid.js";
import { peerWarnings } from "../../core/peers.js";
import { chooseSetting, type TypedSetting } from "../../core/placement.js";
import type { Setting } from "../../core/setting.js";
import { collisionRule } from "../../core/shared-setting.js";
import { at } from "../../core/support/messages.js";
import { decodeRleBody } from "../../formats/rle-body.js";
import { collisionsName, readColliders } from "../../formats/sources/collisions.js";
import { COLLISIONS } from "../../formats/sources/patterns.js";
import { type PlacedPattern, parseOptionsFor, readPlaced } from "../../formats/sources/placed.js";
import { type PatternFlags, readTypedSetting, warnOnceEach } from "../pattern-flags.js";

export interface PlacedFamily extends Setting {
  readonly name: string;
  readonly count: number;
  /** The member of a number from 0. It may be overwritten by the next call. */
  member(index: number): Start;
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
    const families = COLLISIONS.test(reference)
      ? [await placeCollisions(reference, typed)]
      : parseFamilies(reference)?.map((family) => placeFamily(family, typed, margin));
    if (families) {
      await readWaiting();
      subjects.push(...families);
    } else waiting.push(reference);
  }
  await readWaiting();
  warnOnceEach([typed.rule, ...subjects]);
  return subjects;
}

function placeFamily(family: Family, typed: TypedSetting, margin: number): PlacedFamily {
  const { rule, grid: wanted } = chooseSetting(null, typed);
  const grid = familyGrid(family, wanted, margin);
  return {
    name: familyName(family),
    rule,
    grid,
    warnings: peerWarnings(rule, grid),
    count: memberCount(family),
    member: (index) => memberOf(family, index, grid),
  };
}

async function placeCollisions(reference: string, typed: TypedSetting): Promise<PlacedFamily> {
  const colliders = await readColliders(reference, ".", {
    ...parseOptionsFor(typed),
    fromShell: true,
  });
  const name = collisionsName(colliders);
  const rule = at(name, () => collisionRule(colliders, typed));
  const members = at(name, () => collisionsOf(rule, colliders));
  return {
    name,
    rule,
    grid: PLANE,
    warnings: [...colliders.flatMap(({ warnings }) => warnings), ...peerWarnings(rule, PLANE)],
    count: members.length,
    member: (index) => decodeRleBody(members[index]!),
  };
}
