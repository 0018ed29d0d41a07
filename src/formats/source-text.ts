import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";

/** A line that is not blank, without the spaces around it. */
export interface Line {
  readonly text: string;
  readonly offset: number;
  /** The number of spaces before the line. */
  readonly indent: number;
  readonly blanksAbove: number;
}

/**
 * The text of a file, with LF line ends, and the warnings about it. Parsers work with offsets, which
 * are converted to lines and columns only for a message.
 */
export class SourceText {
  constructor(
    readonly name: string,
    readonly text: string,
    readonly warnings: string[] = [],
  ) {}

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

  /** Runs `read`, and puts the place of `offset` before the message of an input error. */
  at<T>(offset: number, read: () => T): T {
    try {
      return read();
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
