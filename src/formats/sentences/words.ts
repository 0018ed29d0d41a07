const NUMBERS = "zero one two three four five six seven eight nine ten eleven twelve".split(" ");

const SIGNS: readonly (readonly [sign: RegExp, words: string])[] = [
  [/<=|≤/g, " at most "],
  [/>=|≥/g, " at least "],
  [/</g, " fewer than "],
  [/>/g, " more than "],
  [/(?<=\d)\+/g, " or more "],
  [/(?<=\d) ?[-‐-―] ?(?=\d)/g, " to "],
  [/\b(?:cannot|can['’]t)\b/g, "can not"],
  [/\bwon['’]t\b/g, "will not"],
  [/n['’]t\b/g, " not"],
  [/\b(it|there)['’]s\b/g, "$1 is"],
  [/(?<=[a-z])\/(?=[a-z])/g, " or "],
  [/[.!]\)/g, ")"],
  [/\bneighbor/g, "neighbour"],
];

/**
 * Splits a sentence into lower-case words. Numbers become digits, signs such as < become words, and
 * commas and brackets count as words.
 */
export function wordsOf(sentence: string): string[] {
  let text = sentence
    .toLowerCase()
    .replace(/[a-z]+/g, (word) => (NUMBERS.includes(word) ? `${NUMBERS.indexOf(word)}` : word));
  for (const [sign, words] of SIGNS) text = text.replace(sign, words);
  return text.replace(/-(?!\d)|[‐-―:"'‘’“”*_`|]/g, " ").match(/[,()]|[^\s,()]+/g) ?? [];
}

/** Turns words that are separated by spaces into one slot of the grammar, which takes any of them. */
export function anyOf(list: string): string {
  return list.trim().split(/\s+/).join("/");
}

export const ALIVE = anyOf("live living alive populated occupied full filled active on");
export const DEAD = anyOf("dead empty unpopulated unoccupied vacant inactive off");
export const CELL = anyOf("cell cells square squares space spaces site sites location locations");
