import type { Grid } from "../core/grid.js";
import { doubtsAbout } from "../core/notation/doubts.js";
import { parseGrid } from "../core/notation/parse-grid.js";
import { parseRule, statesOf } from "../core/notation/parse-rule.js";
import type { Rule } from "../core/rule.js";
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";
import { orElse } from "../core/support/or-else.js";
import { GRID_NOTE } from "./grid-note.js";

export interface ParseOptions {
  /** Set when a typed grid replaces the file's, which then need not be one that lifelab runs. */
  readonly ignoreGrid?: boolean;
  /** The number of states of each typed rule, for a source that does not name its own. */
  readonly typedStates?: readonly number[];
}

/** A line that is not blank, without the spaces around it. */
export interface Line {
  readonly text: string;
  readonly offset: number;
  /** The number of spaces before it, and of blank lines above it. */
  readonly indent: number;
  readonly blanksAbove: number;
}

/** What a file's rule says. */
export interface FileRule {
  readonly rule: Rule | null;
  readonly grid: Grid | null;
  /** The grid that the file names, even where a typed one replaces it. */
  readonly ownGrid: Grid | null;
  /** More than 2 in LifeHistory and its kin. */
  readonly states: number;
}

export const NO_RULE: FileRule = { rule: null, grid: null, ownGrid: null, states: 2 };

/** A text being parsed, with LF line ends. Places are offsets, turned into lines only on a fault. */
export class Source {
  constructor(
    readonly name: string,
    readonly text: string,
    readonly options: ParseOptions = {},
    readonly warnings: string[] = [],
  ) {}

  /** What is left of the text without its markup. Its warnings are this one's. */
  withText(text: string): Source {
    return new Source(this.name, text, this.options, this.warnings);
  }

  /** One at a time: an array of all the lines of a large file would dwarf the file. */
  *lines(from = 0): Generator<Line, undefined> {
    const { text } = this;
    let [lineStart, blanksAbove] = [from, 0];
    for (let offset = from; offset < text.length; offset++) {
      const code = text.charCodeAt(offset);
      if (code === NEWLINE) {
        lineStart = offset + 1;
        blanksAbove++;
      } else if (!isSpace(code)) {
        const end = this.endOfLine(offset);
        let last = end;
        while (isSpace(text.charCodeAt(last - 1))) last--;
        yield { text: text.slice(offset, last), offset, indent: offset - lineStart, blanksAbove };
        offset = end;
        lineStart = end + 1;
        blanksAbove = 0;
      }
    }
  }

  endOfLine(offset: number): number {
    const end = this.text.indexOf("\n", offset);
    return end < 0 ? this.text.length : end;
  }

  /** Line and column, both from 1. */
  locate(offset: number): { line: number; column: number } {
    let [line, lineStart] = [1, 0];
    for (let i = 0; i < offset; i++) {
      if (this.text.charCodeAt(i) !== NEWLINE) continue;
      line++;
      lineStart = i + 1;
    }
    return { line, column: offset - lineStart + 1 };
  }

  fault(offset: number, message: string): InputError {
    const { line, column } = this.locate(offset);
    return new InputError(`${this.name}:${line}:${column}: ${message}`);
  }

  unexpected(offset: number, advice: string): InputError {
    const character = quote(String.fromCodePoint(this.text.codePointAt(offset) ?? NEWLINE));
    return this.fault(offset, `unexpected ${character}. ${advice}`);
  }

  warn(offset: number, message: string): void {
    this.warnings.push(`${this.name}:${this.locate(offset).line}: ${message}`);
  }

  rule(text: string, offset: number): FileRule {
    try {
      for (const doubt of doubtsAbout(text)) this.warn(offset, doubt);
      const { ignoreGrid } = this.options;
      const { rule } = parseRule(ignoreGrid ? text.split(":", 1)[0]! : text);
      const ownGrid = ignoreGrid ? orElse(null, () => this.gridWith(text)) : this.gridWith(text);
      return { rule, grid: ignoreGrid ? null : ownGrid, ownGrid, states: statesOf(text) };
    } catch (error) {
      throw error instanceof InputError ? this.fault(offset, error.message) : error;
    }
  }

  /** That of a rule's suffix, or else that of the file's note. */
  private gridWith(rule: string): Grid | null {
    if (rule.includes(":")) return parseRule(rule).grid;
    const noted = GRID_NOTE.exec(this.text)?.[1];
    return noted ? (parseGrid(noted) as Grid) : null;
  }
}

export const NEWLINE = 10;

/** Spaces and line ends, with the no-break and zero-width ones that pasting from a page brings. */
export function isSpace(code: number): boolean {
  if (code < 128) return code === 32 || (code >= 9 && code <= 13);
  return code === 0xa0 || code === 0x200b || code === 0xfeff;
}

export function isComment(line: Line): boolean {
  return line.text[0] === "#" || line.text[0] === "!";
}
