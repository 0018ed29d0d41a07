import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { GRAMMAR } from "./grammar.js";

/** How far before the word where reading stopped the fault may begin. */
const LOOK_BACK = 6;

/** Why words are no sentence. `reached` is how many of them could be read. */
export function misfit(words: readonly string[], reached: number): InputError {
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

/** The fewest words in a row without which the rest is a sentence. */
function strayWords(words: readonly string[], stop: number): readonly string[] {
  for (let length = 1; length <= Math.min(words.length, 20); length++) {
    for (let start = stop; start >= Math.max(0, stop - LOOK_BACK); start--) {
      const rest = [...words.slice(0, start), ...words.slice(start + length)];
      if (GRAMMAR.read("SENTENCE", rest).phrase) return words.slice(start, start + length);
    }
  }
  return words.slice(stop);
}
