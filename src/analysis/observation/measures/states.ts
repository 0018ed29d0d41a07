// The measure `states`, which stands for one measure for each live state: state_1, state_2 and so on.
import { LIMITS } from "../../../core/limits.js";
import { countBits } from "../../../core/rule.js";
import type { ObservedState } from "../observed-state.js";
import type { Measure } from "./measure.js";

export const ALL_STATES = "states";

/** The columns that these measures give. The first group is the measure. */
export const STATE_COLUMN = /^(?:observed_)?(state_[1-9]\d*)(?:_(?:mean|sd|ci_low|ci_high))?$/;

/** State n is at index n - 1. A rule that lacks the state has no cells in it. */
export const STATE_MEASURES: readonly Measure[] = Array.from(
  { length: LIMITS.states - 1 },
  (_, index) => ({
    name: `state_${index + 1}`,
    label: `number of cells in state ${index + 1}`,
    on: "any",
    whole: true,
    take: (observed) => observed.once(countStates)[index + 1] ?? 0,
  }),
);

function countStates({ engine, setting }: ObservedState): Float64Array {
  const counts = new Float64Array(setting.rule.states);
  engine.forEachStretch((_x, _y, bits, state = 1) => {
    counts[state]! += countBits(bits);
  });
  return counts;
}
