// Two ways to compare states: which cells are live, and which state each cell has.
import type { Setting } from "../../core/setting.js";
import { BitComparer } from "../../engines/bit-comparer.js";
import type { Engine } from "../../engines/engine.js";
import { CellMap } from "../cells/cell-map.js";

/** Keeps a copy of which cells are live, to compare a later state of the same setting with. */
export interface Comparer {
  take(engine: Engine): void;
  /** Takes the engine's state, and gives how many cells are live in only it or the one before. */
  replace(engine: Engine): number;
}

export function comparerFor(engine: Engine, setting: Setting): Comparer {
  return engine.liveBits ? new BitComparer(engine.liveBits().length) : new CellMap(setting);
}

/** Counts the cells whose states differ in two engines of one setting. */
export type DifferenceCounter = (a: Engine, b: Engine) => number;

export function differenceCounter(engine: Engine, setting: Setting): DifferenceCounter {
  if (engine.liveBits && setting.rule.states === 2) {
    const comparer = comparerFor(engine, setting);
    return (a, b) => {
      comparer.take(a);
      return comparer.replace(b);
    };
  }
  const map = new CellMap(setting);
  return (a, b) => {
    map.take(a);
    return map.countDifferences(b);
  };
}
