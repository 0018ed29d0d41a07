/** Files that people mistake for patterns: how each kind begins, and what to do about it. */
const FOREIGN: readonly (readonly [beginning: RegExp, explanation: string])[] = [
  [
    /^\s*<(!doctype|html|head|body|\?xml|!--|meta|script|title|div|h1)/i,
    "it is a web page, not a pattern. Download the raw file, or copy the RLE from the page.",
  ],
  [
    /^\s*@RULE|^n_states:/m,
    "it is a Golly rule table, not a pattern. Give it as the rule, as in --rule Name.rule.",
  ],
  [
    /^--[ [-].*\w|\bgolly\(\)|^(import|from) (golly|glife)/m,
    "it is a Lua or Python script, not a pattern. Run it in Golly and save the result as RLE.",
  ],
  [/^\{\\rtf/, "it is a rich text document, not a pattern. Save it as plain text."],
  [
    /^version https:\/\/git-lfs/,
    "it is a Git LFS pointer, not a pattern. Fetch the file with git lfs pull.",
  ],
];

/** Explains why a text cannot be read, if it is one of those kinds. */
export function explainForeign(text: string): string | undefined {
  const beginning = text.slice(0, 4096);
  return FOREIGN.find(([pattern]) => pattern.test(beginning))?.[1];
}
