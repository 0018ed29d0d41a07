import { Field, type Situated } from "./field.js";
import { GenerationsField } from "./generations-field.js";

// One pattern is followed at a time, and making a field anew would cost more than using it.
const twoStates = new Field();
const moreStates = new GenerationsField();

/** A field that holds the cells, all asleep, until the next one is asked for. */
export function loadedField(pattern: Situated): Field {
  const field = pattern.rule.states > 2 ? moreStates : twoStates;
  field.load(pattern);
  return field;
}
