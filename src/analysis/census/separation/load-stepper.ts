import { CellStepper, type CellsInSetting } from "./cell-stepper.js";
import { GenerationsCellStepper } from "./generations-cell-stepper.js";

// Only one pattern is stepped at a time, and making a new stepper would cost more than using it.
const twoStates = new CellStepper();
const moreStates = new GenerationsCellStepper();

/** Gives a stepper that holds the cells, all asleep. It is valid until the next call. */
export function loadStepper(pattern: CellsInSetting): CellStepper {
  const stepper = pattern.rule.states > 2 ? moreStates : twoStates;
  stepper.load(pattern);
  return stepper;
}
