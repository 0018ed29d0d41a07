// Explains common mistakes in YAML. Some are syntax errors, for which the parser's own message is
// of little help. The others are valid YAML that does not mean what its writer thinks.
import { type ErrorCode, isScalar, type ParsedNode, type Scalar, type YAMLError } from "yaml";
import { quote } from "../../core/support/messages.js";

const BACKSLASH =
  "a backslash starts an escape inside double quotes. In a path write / instead of \\.";

const SYNTAX_ERRORS: Partial<Record<ErrorCode, string>> = {
  TAB_AS_INDENT: "a tab is used to indent, which YAML forbids. Indent with spaces.",
  BAD_DQ_ESCAPE: BACKSLASH,
  BLOCK_AS_IMPLICIT_KEY:
    'a second ":" follows this key. Put each key on its own line, line up the keys of one ' +
    'level, and put quotes around text that holds ": ".',
  MULTILINE_IMPLICIT_KEY: 'expected "key: value" here. Check the colon and the indentation.',
  MULTIPLE_DOCS: "a second YAML document starts here. Keep one experiment to a file.",
};

export function explainSyntaxError(error: YAMLError, text: string): string {
  const line = text.slice(text.lastIndexOf("\n", error.pos[0] - 1) + 1).split("\n", 1)[0]!;
  const explanation = explainLine(line) ?? SYNTAX_ERRORS[error.code];
  if (explanation) return explanation;
  const message = error.message.replace(/\p{C}/gu, " ").slice(0, 200);
  return `${message}. Check the indentation, brackets, commas and quotes up to here.`;
}

/** Explains a mistake that one line shows, such as `runs = 5`. Returns null if it finds none. */
export function explainLine(line: string): string | null {
  if (/^\s*\/[/*]/.test(line)) return "a comment starts with # in YAML, and JSON has none.";
  if (line.startsWith("```")) {
    return "this is a Markdown code fence. Delete both lines of backticks.";
  }
  const [, kind, size] = /(?<!\w |\w)(torus|box): +(\d\w{0,20})/i.exec(line) ?? [];
  if (kind) return `a grid has no space after its colon. Write ${kind}:${size}.`;
  const wrongSeparator = /^\s*(?!torus|box)([a-z_]+)(?::(?=\S)|\s*=\s*)(\P{C}{1,40})/iu;
  const [, key, value] = wrongSeparator.exec(line) ?? [];
  return key ? `a key is followed by a colon and a space. Write ${key}: ${value}` : null;
}

/** Between brackets or braces a comma ends a value, even in `B3/S23:T30,20` or `0,5`. */
export function explainSplitValue(
  node: ParsedNode | null,
  text: string,
  inside: "list" | "map",
): string | null {
  if (!isScalar(node) || node.type !== "PLAIN") return null;
  const following = text.slice(node.range[1], node.range[1] + 200);
  const ruleRest =
    /^R\d+$/i.test(node.source) && /^, ?C\d+(, ?[MSBN\d][^\s,\]}/]*)*/.exec(following);
  if (ruleRest) {
    const rule = node.source + ruleRest[0];
    return `between brackets its commas split the rule ${rule}. Write "${rule}" in quotes.`;
  }
  const rest = /^,\d+\*?(?:[+-]\d+)?(?=\s*[,\]}])/.exec(following)?.[0];
  if (!rest) return null;
  const whole = node.source + rest;
  const cause = `between brackets the comma splits ${whole} in two`;
  if (/:[tpkc]\d+\*?([+-]\d+)?$/i.test(node.source)) {
    return `${cause}. Write ${quote(whole)} in quotes.`;
  }
  // In a list, [16,32] and [0,1] are two numbers, but [0,25] is more likely a decimal comma.
  if (!/^\d+,\d+$/.test(whole) || (inside === "list" && !/^0,(?![01]$)/.test(whole))) return null;
  const separatesThousands = /^[1-9]\d{0,2},\d{3}$/.test(whole);
  return `${cause}. Write ${whole.replace(",", separatesThousands ? "" : ".")}.`;
}

/** In the path `"lib\new.rle"`, `\n` is a line end. In the text of a pattern it is meant as one. */
export function explainEscapedPath(node: Scalar.Parsed, text: string): string | null {
  if (node.type !== "QUOTE_DOUBLE") return null;
  const typed = text.slice(node.range[0], node.range[1]).replaceAll("\\\\", "");
  const isPattern = /[=!#$]|^[.*ox\s]*$/i.test(node.source);
  return /\\[0abefnrtvLNP_]/.test(typed) && !isPattern ? BACKSLASH : null;
}

/** Outside a `|` block, YAML takes a row of a picture that starts with # for a comment. */
export function explainCommentedRow(
  key: ParsedNode,
  value: ParsedNode | null,
  text: string,
): string | null {
  const column = key.range[0] - text.lastIndexOf("\n", key.range[0]) - 1;
  // The value is on the rest of the key's line, and on the lines below that are indented further.
  const valueLines = new RegExp(`:.*(\\n+( {${column + 1}}| {${column}}- ).*)*`, "y");
  valueLines.lastIndex = key.range[1];
  if (!valueLines.test(text)) return null;
  const isBlock = isScalar(value) && value.type === "BLOCK_LITERAL";
  const outsideBlock = text.slice(isBlock ? value.range[1] : key.range[1], valueLines.lastIndex);
  return /^(:|\s*-)? +#[#. ]*$/m.test(outsideBlock)
    ? "YAML reads a row that starts with # as a comment. Draw the cells with O and dots."
    : null;
}
