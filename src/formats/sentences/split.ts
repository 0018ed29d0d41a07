import { InputError } from "../../life/input-error.js";
import type { State } from "./sentence.js";
import { ALIVE, CELL, DEAD } from "./words.js";

export interface Sentence {
  readonly text: string;
  readonly line: number;
  /** The state that a heading such as "For a live cell:" gives the sentences below it. */
  readonly subject: State | null;
}

/** Far more than any rule needs. They keep a file that is not a rule from taking long. */
const MOST_CHARACTERS = 65_536;
const LONGEST_SENTENCE = 500;

const BULLET =
  /^(?:[-*+•·‣◦–—]|\(?(?:\d+|[a-z]|[ivx]+)[.)](?=\s|[a-z]{2})|rule\s*\d+\s*[:.)-])\s*/i;
/** "Birth:" or "Death by isolation:" before a sentence, or "Survivals." as one of its own. */
const LABEL =
  /^(?:(?!.{0,40}\b(?:cells?|if|otherwise|live|alive|dead)\b.{0,40}:)[a-z* -]{1,40}:|(?:birth|death|survival)s?$)/i;
const OPENING =
  /^(?:[^a-z\d(]|(?:(?:if|when)(?! it| they)|an?|any|each|every|all|otherwise|in all|(?:the|live|living|dead) cells?|\w+:)(?!\w))/;
const OWN_SUBJECT = new RegExp(
  `^(?:(?:if|an?|any|each|every|all|other|the) )*(${ALIVE}|${DEAD}) ${CELL}`,
  "i",
);
const UNFINISHED =
  /(?:,|\b(?:an?|the|with|has|have|than|or|and|as|by|of|to|it|is|if|in|then|becomes?))$/i;
const BOUNDARY =
  /[.;!](?!\d)|\b(?=otherwise,? (?:it|the|they)\b)|\b(?:and|but|while) (?=(?:all|any|every|each|an?) (?:\w+ ){0,2}cells?\b|\w+(?: \w+)? otherwise\b)/i;

/** The sentences of a file, without its comments, bullets, labels and line wrapping. */
export function splitSentences(text: string, name: string): Sentence[] {
  if (text.length > MOST_CHARACTERS) {
    throw new InputError(`${name}: it is past the limit of 64 KiB for a rule file.`);
  }
  const sentences: Sentence[] = [];
  let subject: State | null = null;
  for (const paragraph of unwrap(text)) {
    if (isHeading(paragraph.text)) {
      subject = subjectOf(paragraph.text);
      continue;
    }
    let from = 0;
    for (const part of paragraph.text.replaceAll("\n", " ").split(BOUNDARY)) {
      const start = paragraph.text.replaceAll("\n", " ").indexOf(part.trim(), from);
      const line = paragraph.line + paragraph.text.slice(0, start).split("\n").length - 1;
      from = start + part.trim().length;
      if (part.length > LONGEST_SENTENCE) {
        throw new InputError(`${name}:${line}: this is too long to be one sentence of a rule.`);
      }
      const words = part.trim().replace(LABEL, "").trim();
      // A heading holds until a sentence turns to the other kind of cell.
      const named = OWN_SUBJECT.exec(words)?.[1];
      if (named && subjectOf(named) !== subject) subject = null;
      if (/[\p{L}\d]/u.test(words)) sentences.push({ text: words, line, subject });
    }
  }
  return sentences;
}

/** Joins each line that carries on a sentence to the line before it. */
function unwrap(text: string): { text: string; line: number }[] {
  const paragraphs: { text: string; line: number }[] = [];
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
  return text.endsWith(":") && !/neighbo|\.|\b(dies?|survives?|born|becomes?|stays?)\b/i.test(text);
}

function subjectOf(heading: string): State | null {
  // "On" and "off" are too common in a title to name a state.
  const names = (state: string): boolean =>
    new RegExp(`\\b(?!on\\b|off\\b)${state}\\b`, "i").test(heading);
  if (names(ALIVE) === names(DEAD)) return null;
  return names(ALIVE) ? "live" : "dead";
}
