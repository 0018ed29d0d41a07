import { InputError } from "../../core/support/input-error.js";
import { at } from "../../core/support/messages.js";
import { GRAMMAR } from "./grammar.js";
import { readHeading, stateNamedIn } from "./heading.js";
import type { State } from "./sentence.js";
import { ALIVE, CELL, DEAD, wordsOf } from "./words.js";

export interface Sentence {
  readonly text: string;
  readonly line: number;
  /** The state that a heading such as "For a live cell:" or an earlier clause gives it. */
  readonly subject: State | null;
}

interface Paragraph {
  text: string;
  readonly line: number;
}

// These are far more than any rule needs. With them, a file that is not a rule is refused quickly.
const MAX_FILE_LENGTH = 65_536;
const MAX_SENTENCE_LENGTH = 500;

const BULLET =
  /^(?:[-*+•·‣◦–—]|\(?(?:\d+|[a-z]|[ivx]+)[.)](?=\s|[a-z]{2})|rule\s*\d+\s*[:.)-])\s*/i;
/** Matches a line that starts a new sentence. */
const SENTENCE_START =
  /^(?:[^a-z\d(]|(?:(?:if|when)(?! it| they)|an?|any|each|every|all|otherwise|in all|(?:the|live|living|dead) cells?|\w+:)(?!\w))/;
/** Matches a sentence that starts by naming its cell's state. */
const OWN_SUBJECT = new RegExp(
  `^(?:(?:if|an?|any|each|every|all|other|the) )*(${ALIVE}|${DEAD}) (?:${CELL})`.replaceAll(
    "/",
    "|",
  ),
  "i",
);
/** Matches a line whose sentence must continue on the next line. */
const UNFINISHED =
  /(?:,|\b(?:an?|the|with|has|have|than|or|and|as|by|of|to|it|is|if|in|then|becomes?))$/i;
/** Matches the end of a sentence, or the start of a clause about other cells. */
const BOUNDARY =
  /[.;!](?![\d)])|\b(?=(?:otherwise|else),? (?:it|the|they)\b)|\b(?:and|but|while) (?=(?:all|any|every|each|an?) (?:\w+ ){0,2}cells?\b|\w+(?: \w+)? otherwise\b)/i;

/** Splits a file into sentences, and removes comments, bullets, labels and line wrapping. */
export function splitSentences(text: string, name: string): Sentence[] {
  if (text.length > MAX_FILE_LENGTH) {
    throw new InputError(`${name}: it is past the limit of 64 KiB for a rule file.`);
  }
  const sentences: Sentence[] = [];
  let heading: State | null = null;
  let lastNamed: State | null = null;
  for (const paragraph of joinWrappedLines(text)) {
    if (isHeading(paragraph.text)) {
      heading = at(`${name}:${paragraph.line}`, () => readHeading(paragraph.text));
      continue;
    }
    for (const { text, line, followsFullStop } of clausesOf(paragraph)) {
      if (text.length > MAX_SENTENCE_LENGTH) {
        throw new InputError(`${name}:${line}: this is too long to be one sentence of a rule.`);
      }
      const named = stateNamedIn(wordsOf(OWN_SUBJECT.exec(text)?.[0] ?? ""));
      // A heading applies until a sentence names the other state.
      if (named && named !== heading) heading = null;
      // In "a dead cell ..., otherwise it dies", "it" is still the dead cell.
      const inherited = !followsFullStop && /\b(otherwise|else)\b/i.test(text) ? lastNamed : null;
      sentences.push({ text, line, subject: inherited ?? heading });
      lastNamed = named;
    }
  }
  return sentences;
}

function* clausesOf(paragraph: Paragraph): Generator<Paragraph & { followsFullStop: boolean }> {
  const flat = paragraph.text.replaceAll("\n", " ");
  let [from, line] = [0, paragraph.line];
  for (const part of flat.split(BOUNDARY).map((part) => part.trim())) {
    const start = flat.indexOf(part, from);
    const lineBreaks = (end: number): number =>
      paragraph.text.slice(from, end).split("\n").length - 1;
    const followsFullStop = from === 0 || flat.slice(from, start).includes(".");
    const text = withoutLabel(part);
    if (/[\p{L}\d]/u.test(text)) yield { text, line: line + lineBreaks(start), followsFullStop };
    line += lineBreaks(start + part.length);
    from = start + part.length;
  }
}

/** Joins each line that continues a sentence to the line before it. */
function joinWrappedLines(text: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let previous = "";
  for (const [index, raw] of text.split("\n").entries()) {
    const line = raw
      .replace(/#.*|\/\/.*/, "")
      .replace(/\s+/g, " ")
      .trim();
    const isOpen = previous !== "" && !/[.;:!]$/.test(previous) && !BULLET.test(line);
    const needsMore = UNFINISHED.test(previous);
    if (isOpen && line !== "" && (needsMore || !SENTENCE_START.test(line))) {
      paragraphs.at(-1)!.text += `\n${line}`;
    } else if (line !== "") {
      paragraphs.push({ text: line.replace(BULLET, ""), line: index + 1 });
    }
    previous = line;
  }
  return paragraphs;
}

function isHeading(text: string): boolean {
  return (
    text.endsWith(":") &&
    text.length <= MAX_SENTENCE_LENGTH &&
    !/neighbo|\.|\b(dies?|survives?|born|becomes?|stays?)\b/i.test(text)
  );
}

/** Removes a label such as "Birth:" or "Death by isolation:". "Survivals." alone is one too. */
function withoutLabel(text: string): string {
  const [label = ""] = /^[^:]{0,60}(?::|$)/.exec(text) ?? [];
  return GRAMMAR.read("LABEL", wordsOf(label)).phrase ? text.slice(label.length).trim() : text;
}
