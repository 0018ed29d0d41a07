import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { GRAMMAR } from "./grammar.js";

/** The mistake may start up to this many words before the word at which matching failed. */
const LOOK_BACK = 6;

/** Explains why the grammar rejects a sentence. `reached` is the number of words that it matched. */
export function diagnose(words: readonly string[], reached: number): InputError {
  if (!GRAMMAR.occurs("FATE", words)) {
    return new InputError(
      'it does not say what becomes of a cell: "dies", "survives" or "is born". ' +
        "If it is a title or a comment, start its line with #.",
    );
  }
  if (GRAMMAR.occurs("AROUND", words) && !GRAMMAR.occurs("QUANTITY", words)) {
    return new InputError(
      'it does not say how many neighbours. Write a number, as in "exactly 3".',
    );
  }
  const stray = strayWords(words, Math.min(reached, words.length - 1))
    .join(" ")
    .replace(/^[,(] | \)$/g, "");
  return new InputError(
    `${quote(stray)} is not understood. Say one thing a sentence, as in ` +
      '"A live cell with more than 3 live neighbours dies." A comment starts with #.',
  );
}

/** Finds the shortest run of words whose removal leaves a valid sentence. */
function strayWords(words: readonly string[], stop: number): readonly string[] {
  for (let length = 1; length <= Math.min(words.length, 20); length++) {
    for (let start = stop; start >= Math.max(0, stop - LOOK_BACK); start--) {
      const rest = [...words.slice(0, start), ...words.slice(start + length)];
      if (GRAMMAR.read("SENTENCE", rest).phrase) return words.slice(start, start + length);
    }
  }
  return words.slice(stop);
}
