// Removes the markup that forums, chats and mail put around a pattern. Line numbers stay the same.

/** Markup must open within this many characters of the start. */
const SEARCH_LENGTH = 16_384;

/** The pattern that opens a kind of block, and a function that gives the matching close. */
type Block = readonly [opening: RegExp, closing: (opened: string) => RegExp];

const BLOCKS: readonly Block[] = [
  // A word after a fence names a language, unless it may be cells.
  [
    /(`{3,9}|~{3,9})(?: ?(?![\dbox]+\b)[a-z][\w.+-]{0,20}(?=[ \t]*\n| +x ?=| +[\dbo]+[$!]))?/gi,
    (fence) => new RegExp(`${fence[0]}{3}`),
  ],
  [
    /\[(code|pre|quote|tt|spoiler)(?:[= ][^\]\n]{0,200})?\]/gi,
    (tag) => new RegExp(`\\[/${tag}\\]`, "i"),
  ],
  [/<(pre|code|tt)(?: [^>\n]{0,200})?>/gi, (tag) => new RegExp(`</${tag}>`, "i")],
];

/** These are too common in prose to mark a pattern anywhere but at the start. */
const QUOTATION_MARKS: readonly Block[] = [
  [/^\s*(``?(?!`)|["'])/g, (mark) => new RegExp(mark)],
  [/^\s*([“‘])/g, () => /[”’]/],
];

interface Opening {
  readonly match: RegExpExecArray;
  readonly closing: RegExp;
}

export interface Stripped {
  readonly text: string;
  /** The offset of any text outside the block, which is skipped. */
  readonly skipped: number | null;
}

/**
 * Yields each way to remove one layer of markup, the likeliest first. `header` is the offset of an RLE
 * header outside any markup. If there is one, a quotation is someone else's pattern and is not used.
 */
export function* stripMarkup(text: string, header: number | undefined): Generator<Stripped> {
  const beginning = text.slice(0, SEARCH_LENGTH);
  // Quotation comes first, because its > is also on every line of a block inside it.
  if (header === undefined && /^[ \t]*>/m.test(beginning))
    yield { text: unquoted(text), skipped: null };
  const openingsOf = (blocks: readonly Block[]): Opening[] =>
    blocks.flatMap(([opening, closing]) =>
      [...beginning.matchAll(opening)].map((match) => ({ match, closing: closing(match[1]!) })),
    );
  const quotations = openingsOf(QUOTATION_MARKS).filter(
    ({ match, closing }) => !closing.test(text.slice(match[0].length, header ?? 0)),
  );
  const openings = [...openingsOf(BLOCKS), ...quotations];
  let end = 0;
  for (const { match, closing } of openings.sort((a, b) => a.match.index - b.match.index)) {
    // A closing fence looks like an opening one.
    if (match.index < end) continue;
    const start = match.index + match[0].length;
    const close = closing.exec(text.slice(start));
    const content = text.slice(start, close ? start + close.index : undefined);
    end = start + content.length + (close?.[0].length ?? 0);
    // Comments above the block stay, since one may give the rule.
    const above = text.slice(0, start).replace(/^(?![ \t]*[#!].*\n).+/gm, "");
    const before = text.slice(0, match.index).search(/^[ \t]*[^\s#!]/m);
    const after = text.slice(end).search(/[^\s`~]/);
    const skipped = before >= 0 ? before : after >= 0 ? end + after : null;
    yield { text: above + content.replace(/<br ?\/?>\n?/gi, "\n"), skipped };
  }
}

function unquoted(text: string): string {
  // In a picture a space may be a cell, so the one after > is removed only if every line has it.
  const isSpaced = !/^[ \t>]{0,40}>[^ >\n]/m.test(text);
  return text.replace(isSpaced ? /^[ \t>]{0,40}> ?/gm : /^[ \t>]{0,40}>/gm, "");
}
