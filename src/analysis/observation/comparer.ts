import type { Setting } from "../../core/setting.js";
import { BitComparer } from "../../engines/bit-comparer.js";
import type { Engine } from "../../engines/engine.js";
import { createImprint } from "./imprint.js";

/** Keeps one state, to compare the next of the same setting with. */
export interface Comparer {
  take(engine: Engine): void;
  /** Takes the engine's state, and gives how many cells are live in only it or the one before. */
  replace(engine: Engine): number;
}

export function comparerFor(engine: Engine, setting: Setting): Comparer {
  return engine.liveBits ? new BitComparer(engine.liveBits().length) : createImprint(setting);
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
  const imprint = createImprint(setting);
  return (a, b) => {
    imprint.take(a);
    return imprint.countDifferences(b);
  };
}
