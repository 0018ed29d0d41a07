// Places the starts that are made of several patterns: collisions and arrangements.

import { collisionsOf } from "../../analysis/collisions.js";
import { type Cells, populationOf, type Rectangle, radiusOf, translate } from "../../core/cells.js";
import { gridName, PLANE } from "../../core/grid.js";
import { LIMITS } from "../../core/limits.js";
import { barePattern, listCells, type Pattern } from "../../core/pattern.js";
import { placePattern } from "../../core/placement.js";
import { chooseSharedSetting, collisionRule } from "../../core/shared-setting.js";
import { InputError } from "../../core/support/input-error.js";
import { at, grouped } from "../../core/support/messages.js";
import { memberRle } from "../../formats/member-rle.js";
import { decodeRleBody } from "../../formats/rle-body.js";
import { collisionsName } from "../../formats/sources/collisions.js";
import { plannedRule } from "../rule-tables.js";
import { Arrangement, combinationsOf, isAdvanced, type Part } from "../starts/arrangement.js";
import { type PatternIndex, patternPlacer, type StartPlacer } from "./placed-starts.js";
import type { Sweep } from "./sweeps.js";

export interface ListedCollisions {
  readonly colliders: readonly Pattern[];
  readonly place: string;
}

export interface ListedParts {
  readonly name: string;
  readonly parts: readonly Part[];
  /** One for each part. */
  readonly patterns: readonly Pattern[];
  readonly place: string;
}

export function collisionsPlacer(
  { colliders, place }: ListedCollisions,
  indexOf: PatternIndex,
  { context: { problems } }: Sweep,
): StartPlacer {
  const name = collisionsName(colliders);
  const patterns = colliders.map(indexOf);
  const placer = untilError((setting) =>
    problems.attempt(place, () =>
      at(name, () => {
        const rule = collisionRule(colliders, setting);
        const members = collisionsOf(rule, colliders);
        const mostCells = members.reduce(
          (most, member) => Math.max(most, populationOf(decodeRleBody(member))),
          0,
        );
        const start = {
          kind: "collisions",
          name,
          patterns,
          members: members.length,
          mostCells,
        } as const;
        return [{ ...plannedRule(rule), grid: gridName(PLANE), start }];
      }),
    ),
  );
  return Object.assign(placer, { dependsOnRule: true });
}

export function partsPlacer(listed: ListedParts, indexOf: PatternIndex, sweep: Sweep): StartPlacer {
  const { name, parts, patterns, place } = listed;
  /** If nothing varies, the parts are an ordinary pattern. Rules that give the same cells share it. */
  const fixedPlacers = new Map<string, StartPlacer>();
  const placer = untilError((setting) =>
    sweep.context.problems.attempt(place, () => {
      const { rule, grid: wanted } = at(name, () => chooseSharedSetting(patterns, setting));
      const arrangement = at(name, () => new Arrangement(parts, patterns.map(listCells), rule));
      const frame = arrangement.frame();
      checkFrame(name, frame);
      if (combinationsOf(parts) === 1) {
        const pattern = { ...patternIn(name, frame, arrangement.member(0)), rule };
        const key = JSON.stringify([frame, memberRle(pattern.cells)]);
        if (!fixedPlacers.has(key)) {
          fixedPlacers.set(key, patternPlacer({ pattern, place }, indexOf, sweep));
        }
        return fixedPlacers.get(key)!(setting);
      }
      // All members share one frame, so that a part which does not vary stays where it is.
      const whole = patternIn(name, frame, cornersOf(frame));
      const { grid, left, top } = placePattern(whole, wanted, sweep.margin);
      const start = {
        kind: "parts",
        name,
        patterns: patterns.map(indexOf),
        parts,
        left: left - frame.left,
        top: top - frame.top,
        mostCells: arrangement.mostCells(),
      } as const;
      return [{ ...plannedRule(rule), grid: gridName(grid), start }];
    }),
  );
  return Object.assign(placer, { dependsOnRule: isAdvanced(parts) });
}

/** A search may be slow to fail, so the first error ends the work on a sweep's other rules. */
function untilError(
  place: (setting: Parameters<StartPlacer>[0]) => ReturnType<StartPlacer> | undefined,
): StartPlacer {
  let hasFailed = false;
  return (setting) => {
    const placed = hasFailed ? undefined : place(setting);
    hasFailed = placed === undefined;
    return placed ?? [];
  };
}

function checkFrame(name: string, frame: Rectangle): void {
  if (radiusOf(frame) <= LIMITS.coordinate) return;
  throw new InputError(
    `${name}: its parts reach past the limit on coordinates, ${grouped(LIMITS.coordinate)} cells from the origin.`,
  );
}

/** On the plane the cells stay where they are. On a bounded grid the frame is centred. */
function patternIn(name: string, frame: Rectangle, cells: Cells): Pattern {
  const { left, top } = frame;
  const position = { x: left, y: top, holdsOn: PLANE };
  return { ...barePattern(name, translate(cells, -left, -top), frame), position };
}

function cornersOf({ left, top, width, height }: Rectangle): Cells {
  return { xy: Int32Array.from(width > 0 ? [left, top, left + width - 1, top + height - 1] : []) };
}
