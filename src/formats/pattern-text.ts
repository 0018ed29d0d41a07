import type { Grid } from "../core/grid.js";
import { checkAmbiguity } from "../core/notation/ambiguity.js";
import { parseGrid, parseGridSuffix } from "../core/notation/parse-grid.js";
import { parseRule, statesOf } from "../core/notation/parse-rule.js";
import type { Rule } from "../core/rule.js";
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";
import { orElse } from "../core/support/or-else.js";
import { GRID_COMMENT } from "./grid-comment.js";

export interface ParseOptions {
  /** Set when a typed grid replaces the file's, which then need not be one that lifelab runs. */
  readonly ignoreGrid?: boolean;
  /**
   * The number of states of each typed rule. A typed rule replaces the file's, which then need not be
   * one that lifelab knows.
   */
  readonly typedStates?: readonly number[];
  /** Set for a command-line argument, from which a shell may have removed `$` signs. */
  readonly fromShell?: boolean;
}

/** A line that is not blank, without the spaces around it. */
export interface Line {
  readonly text: string;
  readonly offset: number;
  /** The number of spaces before the line. */
  readonly indent: number;
  readonly blanksAbove: number;
}

/** The rule and grid that a file names. Each is null if it names none. */
export interface FileRule {
  readonly rule: Rule | null;
  readonly grid: Grid | null;
  /** The grid that the file names, even where a typed one replaces it. */
  readonly ownGrid: Grid | null;
  /** The number of states that the rule's History or Super suffix allows, and otherwise 2. */
  readonly states: number;
}

export const NO_RULE: FileRule = { rule: null, grid: null, ownGrid: null, states: 2 };

/**
 * The text of a pattern, with LF line ends, and the warnings about it. Parsers work with offsets,
 * which are converted to lines and columns only for a message.
 */
export class PatternText {
  constructor(
    readonly name: string,
    readonly text: string,
    readonly options: ParseOptions = {},
    readonly warnings: string[] = [],
  ) {}

  /** Returns a changed text, such as this one without its markup, that shares the warnings. */
  withText(text: string): PatternText {
    return new PatternText(this.name, text, this.options, this.warnings);
  }

  /** Yields the lines that are not blank. An array of them would take far more memory than the text. */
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

  /** Lines and columns count from 1. */
  private locate(offset: number): { line: number; column: number } {
    let [line, lineStart] = [1, 0];
    for (let i = 0; i < offset; i++) {
      if (this.text.charCodeAt(i) !== NEWLINE) continue;
      line++;
      lineStart = i + 1;
    }
    return { line, column: offset - lineStart + 1 };
  }

  errorAt(offset: number, message: string): InputError {
    const { line, column } = this.locate(offset);
    return new InputError(`${this.name}:${line}:${column}: ${message}`);
  }

  unexpected(offset: number, advice: string): InputError {
    const character = quote(String.fromCodePoint(this.text.codePointAt(offset) ?? NEWLINE));
    return this.errorAt(offset, `unexpected ${character}. ${advice}`);
  }

  warn(offset: number, message: string): void {
    this.warnings.push(`${this.name}:${this.locate(offset).line}: ${message}`);
  }

  get hasTypedRule(): boolean {
    return Boolean(this.options.typedStates?.length);
  }

  /** Parses a rule that the text names at `offset`, with any grid suffix. */
  readRule(text: string, offset: number): FileRule {
    const [, notation = "", suffix] = /^([^:]*)(?::(.*))?$/s.exec(text)!;
    const readRule = (): Rule => {
      const { rule } = parseRule(notation);
      for (const warning of checkAmbiguity(notation, "pattern file")) this.warn(offset, warning);
      return rule;
    };
    const readGrid = (): Grid | null => {
      if (suffix !== undefined) return parseGridSuffix(suffix);
      const name = GRID_COMMENT.exec(this.text)?.[1];
      return name ? (parseGrid(name) as Grid) : null;
    };
    try {
      const { ignoreGrid } = this.options;
      const rule = this.hasTypedRule ? orElse(null, readRule) : readRule();
      const ownGrid = ignoreGrid ? orElse(null, readGrid) : readGrid();
      return { rule, grid: ignoreGrid ? null : ownGrid, ownGrid, states: statesOf(notation) };
    } catch (error) {
      throw error instanceof InputError ? this.errorAt(offset, error.message) : error;
    }
  }
}

const NEWLINE = 10;

/** True for white space, including the no-break and zero-width spaces of text from a web page. */
export function isSpace(code: number): boolean {
  if (code < 128) return code === 32 || (code >= 9 && code <= 13);
  return code === 0xa0 || code === 0x200b || code === 0xfeff;
}

export function isComment(line: Line): boolean {
  return line.text[0] === "#" || line.text[0] === "!";
}
