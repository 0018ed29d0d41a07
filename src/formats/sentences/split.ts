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

/** Far more than any rule needs. They keep a file that is not a rule from taking long. */
const MOST_CHARACTERS = 65_536;
const LONGEST_SENTENCE = 500;

const BULLET =
  /^(?:[-*+•·‣◦–—]|\(?(?:\d+|[a-z]|[ivx]+)[.)](?=\s|[a-z]{2})|rule\s*\d+\s*[:.)-])\s*/i;
/** How a line begins that starts a new sentence. */
const OPENING =
  /^(?:[^a-z\d(]|(?:(?:if|when)(?! it| they)|an?|any|each|every|all|otherwise|in all|(?:the|live|living|dead) cells?|\w+:)(?!\w))/;
const OWN_SUBJECT = new RegExp(
  `^(?:(?:if|an?|any|each|every|all|other|the) )*(${ALIVE}|${DEAD}) (?:${CELL})`.replaceAll(
    "/",
    "|",
  ),
  "i",
);
/** How a line ends whose sentence must go on. */
const UNFINISHED =
  /(?:,|\b(?:an?|the|with|has|have|than|or|and|as|by|of|to|it|is|if|in|then|becomes?))$/i;
/** A stop, or where a clause about other cells begins. */
const BOUNDARY =
  /[.;!](?![\d)])|\b(?=(?:otherwise|else),? (?:it|the|they)\b)|\b(?:and|but|while) (?=(?:all|any|every|each|an?) (?:\w+ ){0,2}cells?\b|\w+(?: \w+)? otherwise\b)/i;

/** The sentences of a file, without its comments, bullets, labels and line wrapping. */
export function splitSentences(text: string, name: string, warnings: string[]): Sentence[] {
  if (text.length > MOST_CHARACTERS) {
    throw new InputError(`${name}: it is past the limit of 64 KiB for a rule file.`);
  }
  const sentences: Sentence[] = [];
  let heading: State | null = null;
  let lastNamed: State | null = null;
  for (const paragraph of unwrap(text)) {
    if (isHeading(paragraph.text)) {
      const place = `${name}:${paragraph.line}`;
      const warn = (doubt: string): unknown => warnings.push(`${place}: ${doubt}`);
      heading = at(place, () => readHeading(paragraph.text, warn));
      continue;
    }
    for (const { text, line, followsStop } of clausesOf(paragraph)) {
      if (text.length > LONGEST_SENTENCE) {
        throw new InputError(`${name}:${line}: this is too long to be one sentence of a rule.`);
      }
      const named = stateNamedIn(wordsOf(OWN_SUBJECT.exec(text)?.[0] ?? ""));
      // A heading holds until a sentence turns to the other kind of cell.
      if (named && named !== heading) heading = null;
      // In "a dead cell ..., otherwise it dies", "it" is still the dead cell.
      const inherited = !followsStop && /\b(otherwise|else)\b/i.test(text) ? lastNamed : null;
      sentences.push({ text, line, subject: inherited ?? heading });
      lastNamed = named;
    }
  }
  return sentences;
}

function* clausesOf(paragraph: Paragraph): Generator<Paragraph & { followsStop: boolean }> {
  const flat = paragraph.text.replaceAll("\n", " ");
  let [from, line] = [0, paragraph.line];
  for (const part of flat.split(BOUNDARY).map((part) => part.trim())) {
    const start = flat.indexOf(part, from);
    const lineBreaks = (end: number): number =>
      paragraph.text.slice(from, end).split("\n").length - 1;
    const followsStop = from === 0 || flat.slice(from, start).includes(".");
    const text = withoutLabel(part);
    if (/[\p{L}\d]/u.test(text)) yield { text, line: line + lineBreaks(start), followsStop };
    line += lineBreaks(start + part.length);
    from = start + part.length;
  }
}

/** Joins each line that carries on a sentence to the line before it. */
function unwrap(text: string): Paragraph[] {
  const paragraphs: Paragraph[] = [];
  let previous = "";
  for (const [index, raw] of text.split("\n").entries()) {
    const line = raw
      .replace(/#.*|\/\/.*/, "")
      .replace(/\s+/g, " ")
      .trim();
    const isOpen = previous !== "" && !/[.;:!]$/.test(previous) && !BULLET.test(line);
    const needsMore = UNFINISHED.test(previous);
    if (isOpen && line !== "" && (needsMore || !OPENING.test(line))) {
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
    text.length <= LONGEST_SENTENCE &&
    !/neighbo|\.|\b(dies?|survives?|born|becomes?|stays?)\b/i.test(text)
  );
}

/** "Birth:" or "Death by isolation:" before a sentence, or "Survivals." as one of its own. */
function withoutLabel(text: string): string {
  const [label = ""] = /^[^:]{0,60}(?::|$)/.exec(text) ?? [];
  return GRAMMAR.read("LABEL", wordsOf(label)).phrase ? text.slice(label.length).trim() : text;
}
