// What goes wrong before there is a tree: text too large to parse safely, and YAML that does not
// parse. The parser's own messages speak of the grammar, so the common slips are put in plain words.
import { CST, type ErrorCode, Lexer, type Parser } from "yaml";
import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";
import { CONFIG_LIMITS } from "../limits.js";

export type Locate = (offset: number) => string;

export const TOO_DEEP =
  `the config is nested past the limit of ${CONFIG_LIMITS.depth} levels. ` +
  "Check its brackets and indentation.";

export const TOO_LARGE =
  `the config is past the limit of ${grouped(CONFIG_LIMITS.values)} values or lines, ` +
  `or ${grouped(CONFIG_LIMITS.characters)} characters, with its aliases written out. ` +
  "Use ranges, and keep patterns in files.";

const VALUE_TOKENS = new Set(["scalar", "alias", "flow-map-start", "flow-seq-start"]);

export function checkLength(text: string, name: string): void {
  const { characters, values } = CONFIG_LIMITS;
  if (text.length > characters || text.split("\n", values + 1).length > values) {
    throw new InputError(`${name}: ${TOO_LARGE}`);
  }
}

/**
 * The parser's tokens, within the limits: it needs two kilobytes a value, and the next stage
 * recurses.
 */
export function* parseLimited(parser: Parser, text: string, locate: Locate): Generator<CST.Token> {
  const counts = new Map<string | null, number>();
  let previous = "";
  for (const token of new Lexer().lex(text)) {
    // Spaces never follow each other, so the other kinds bound their number.
    const type = previous === CST.SCALAR ? "space" : CST.tokenType(token);
    previous = token;
    const kind = type && (VALUE_TOKENS.has(type) || type.endsWith("-scalar")) ? "value" : type;
    const count = kind === "space" ? 0 : (counts.get(kind) ?? 0) + 1;
    counts.set(kind, count);
    yield* parser.next(token);
    const tooDeep = parser.stack.length > CONFIG_LIMITS.depth + 2;
    if (tooDeep || count > CONFIG_LIMITS.values) {
      const cause = tooDeep ? TOO_DEEP : TOO_LARGE;
      throw new InputError(`${locate(parser.offset - token.length)}: ${cause}`);
    }
  }
  yield* parser.end();
}

const EXPLANATIONS: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "a tab is used to indent, which YAML forbids. Indent with spaces.",
  BAD_DQ_ESCAPE:
    "a backslash starts an escape inside double quotes. In a path write / instead of \\.",
  BLOCK_AS_IMPLICIT_KEY:
    'a second ":" follows this key. Put each key on its own line, line up the keys of one ' +
    'level, and put quotes around text that holds ": ".',
  MULTILINE_IMPLICIT_KEY: 'expected "key: value" here. Check the colon and the indentation.',
};

/** The cause of a syntax error, given the line it is on. */
export function explainSyntax(error: { code: ErrorCode; message: string }, line: string): string {
  const explanation = explainLine(line) ?? EXPLANATIONS[error.code];
  if (explanation) return explanation;
  const message = error.message.replace(/\p{C}/gu, " ").slice(0, 200);
  return `${message}. Check the indentation, brackets, commas and quotes up to here.`;
}

/** A slip that shows in the line itself, such as another language's way to write a key. */
export function explainLine(line: string): string | null {
  if (/^\s*\/[/*]/.test(line)) return "a comment starts with # in YAML, and JSON has none.";
  if (line.startsWith("```"))
    return "this is a Markdown code fence. Delete both lines of backticks.";
  const [, kind, size] = /\b(torus|box): +(\d\w{0,20})/i.exec(line) ?? [];
  if (kind) return `a grid has no space after its colon. Write ${kind}:${size}.`;
  const slip = /^\s*(?!torus|box)([a-z_]+)(?::(?=\S)|\s*=\s*)(\P{C}{1,40})/iu;
  const [, key, value] = slip.exec(line) ?? [];
  return key ? `a key is followed by a colon and a space. Write ${key}: ${value}` : null;
}
