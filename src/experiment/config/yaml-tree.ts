// YAML text to a config tree. JSON comes this way too: it is YAML, and only this parser gives each
// value's line and its digits as typed.
import {
  type Alias,
  Composer,
  type Document,
  isAlias,
  isMap,
  isScalar,
  LineCounter,
  type ParsedNode,
  Parser,
  type Scalar,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { CONFIG_LIMITS } from "../limits.js";
import { Problems } from "./problems.js";
import type { ConfigNode, Entry } from "./tree.js";
import {
  checkLength,
  explainSyntax,
  type Locate,
  parseLimited,
  TOO_DEEP,
  TOO_LARGE,
} from "./yaml-syntax.js";

/** The tree of a config file. */
export function treeOfFile(source: string, name: string): ConfigNode {
  checkLength(source, name);
  // YAML copied from a web page is indented with no-break spaces.
  const text = source.replace(/^[ \u00a0]+|(?<=[:,-])\u00a0/gm, (gap) =>
    gap.replaceAll("\u00a0", " "),
  );
  const lines = new LineCounter();
  lines.addNewLine(0);
  const locate = (offset: number): string => {
    const { line, col } = lines.linePos(offset);
    return `${name}:${line}:${col}`;
  };
  return treeOf(text, new Parser(lines.addNewLine), locate);
}

/** The tree of a flag's value, all of which has the flag for its place. */
export function treeOfFlag(text: string, place: string, key?: string): ConfigNode {
  return treeOf(text, new Parser(), () => place, key);
}

function treeOf(text: string, parser: Parser, locate: Locate, key?: string): ConfigNode {
  const [document, second] = compose(text, parser, locate);
  // Errors after the first are mostly its echoes.
  const error = document!.errors[0];
  if (error) {
    const [offset] = error.pos;
    const line = text.slice(text.lastIndexOf("\n", offset - 1) + 1).split("\n", 1)[0]!;
    throw new InputError(`${locate(offset)}: ${explainSyntax(error, line)}`);
  }
  if (second) {
    const cause = "a second YAML document starts here. Keep one experiment to a file.";
    throw new InputError(`${locate(second.range[0])}: ${cause}`);
  }
  return new TreeBuilder(text, locate).build(document!.contents, key);
}

function compose(text: string, parser: Parser, locate: Locate): Document.Parsed[] {
  // The failsafe schema leaves every scalar as text. The library's own search for repeated keys
  // takes quadratic time.
  const composer = new Composer({ schema: "failsafe", uniqueKeys: false });
  const { stackTraceLimit } = Error;
  // Garbage makes an error of every token, and recording their stacks would take seconds.
  Error.stackTraceLimit = 0;
  try {
    const documents: Document.Parsed[] = [];
    for (const document of composer.compose(parseLimited(parser, text, locate), true)) {
      const blank = isScalar(document.contents) && document.contents.source === "";
      if (documents.length === 0 || !blank) documents.push(document);
      if (documents.length === 2) break;
    }
    return documents;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

const NULL_WORD = /^(|~|null|Null|NULL)$/;

/** Writes out aliases, within the limits, and refuses what YAML would read in a surprising way. */
class TreeBuilder {
  readonly #text: string;
  readonly #isJson: boolean;
  readonly #locate: Locate;
  readonly #problems = new Problems();
  readonly #anchors = new Map<string, ParsedNode>();
  readonly #seen = new Set<ParsedNode>();
  readonly #targets = new Map<Alias, ParsedNode | undefined>();
  #values = 0;
  #characters = 0;

  constructor(text: string, locate: Locate) {
    this.#text = text;
    this.#isJson = /^\s*{\s*"/.test(text);
    this.#locate = locate;
  }

  build(root: ParsedNode | null, key?: string): ConfigNode {
    const tree = this.#node(root, this.#locate(0), 0, key);
    this.#problems.throwIfAny();
    return tree;
  }

  /** `key` is the one whose value it is. */
  #node(node: ParsedNode | null, fallbackPlace: string, depth: number, key?: string): ConfigNode {
    if (node === null) return { kind: "scalar", place: fallbackPlace, text: null };
    const place = this.#locate(node.range[0]);
    this.#spend(node, place, depth);
    if (isAlias(node)) return this.#alias(node, place, depth, key);
    // A node is met again inside each alias of it, and must not take its anchor's name back.
    if (node.anchor && !this.#seen.has(node)) {
      this.#seen.add(node);
      this.#anchors.set(node.anchor, node);
    }
    if (node.tag && !node.tag.startsWith("tag:yaml.org")) {
      this.#problems.add(
        place,
        `${quote(node.tag)} is read as a YAML tag. Put the text in quotes.`,
      );
    }
    if (isScalar(node)) {
      const missing = node.type === "PLAIN" && !node.tag && NULL_WORD.test(node.source);
      return { kind: "scalar", place, text: missing ? null : node.source };
    }
    return isMap(node) ? this.#map(node, place, depth) : this.#list(node, place, depth, key);
  }

  #spend(node: ParsedNode, place: string, depth: number): void {
    if (depth > CONFIG_LIMITS.depth) throw new InputError(`${place}: ${TOO_DEEP}`);
    this.#values += 1;
    this.#characters += isScalar(node) ? node.source.length : 0;
    if (this.#values > CONFIG_LIMITS.values || this.#characters > CONFIG_LIMITS.characters) {
      throw new InputError(`${place}: ${TOO_LARGE}`);
    }
  }

  #alias(alias: Alias.Parsed, place: string, depth: number, key?: string): ConfigNode {
    if (!this.#targets.has(alias)) this.#targets.set(alias, this.#anchors.get(alias.source));
    const target = this.#targets.get(alias);
    if (!target) {
      const typed = quote(`*${alias.source}`);
      this.#problems.add(place, `YAML reads a leading * as an alias. Write ${typed} in quotes.`);
    } else if (target.range[0] < alias.range[0] && alias.range[0] < target.range[1]) {
      throw new InputError(`${place}: the alias ${quote(alias.source)} is inside its own anchor.`);
    }
    return this.#node(target ?? null, place, depth, key);
  }

  #list(list: YAMLSeq.Parsed, place: string, depth: number, key?: string): ConfigNode {
    // Generations are whole numbers, so there [0,100] can only be two of them.
    const maySplit = list.flow && key !== "at";
    const items = list.items.map((item) => {
      if (maySplit && isScalar(item)) this.#checkComma(item, "list");
      return this.#node(item, place, depth + 1);
    });
    return { kind: "list", place, items };
  }

  #map(map: YAMLMap.Parsed, place: string, depth: number): ConfigNode {
    const entries = new Map<string, Entry>();
    const inherited: ConfigNode[] = [];
    for (const pair of map.items) {
      const key = this.#node(pair.key, place, depth + 1);
      if (map.flow && isScalar(pair.value)) this.#checkComma(pair.value, "map");
      const node = this.#value(key, pair.value, depth + 1);
      if (key.kind !== "scalar" || key.text === null) {
        this.#problems.add(key.place, "expected a key, such as runs, before the colon.");
      } else if (key.text === "<<") {
        inherited.push(...(node.kind === "list" ? node.items : [node]));
      } else if (entries.has(key.text)) {
        const first = entries.get(key.text)!.keyPlace;
        const cause = `duplicate key ${quote(key.text)}, first given at ${first}. Keep one.`;
        this.#problems.add(key.place, cause);
      } else {
        entries.set(key.text, { keyPlace: key.place, node });
      }
    }
    for (const base of inherited) this.#inherit(entries, base);
    return { kind: "map", place, entries };
  }

  #value(key: ConfigNode, value: ParsedNode | null, depth: number): ConfigNode {
    const name = (key.kind === "scalar" && key.text) || "";
    const node = this.#node(value, key.place, depth, name);
    // A seed is its text even if that is "null", except in JSON, where scripts write it for none.
    const isSeed = name === "seed" && !this.#isJson;
    if (!isSeed || !isScalar(value) || value.source === "") return node;
    return { kind: "scalar", place: node.place, text: value.source };
  }

  /** YAML's merge key: `<<: *base` supplies the keys that the map does not have itself. */
  #inherit(entries: Map<string, Entry>, base: ConfigNode): void {
    if (base.kind !== "map") {
      this.#problems.add(base.place, "<< takes the alias of a map, as in <<: *base.");
      return;
    }
    for (const [key, entry] of base.entries) if (!entries.has(key)) entries.set(key, entry);
  }

  /** Between brackets a comma ends a value, even in `B3/S23:T30,20` or `0,5`. */
  #checkComma(scalar: Scalar.Parsed, inside: "list" | "map"): void {
    if (scalar.type !== "PLAIN") return;
    const [start, end] = scalar.range;
    const rest = /^,\d+\*?(?:[+-]\d+)?(?=\s*[,\]}])/.exec(this.#text.slice(end, end + 40))?.[0];
    if (!rest) return;
    const whole = scalar.source + rest;
    const split = `between brackets the comma splits ${whole} in two`;
    if (/:[tpkc]\d+\*?([+-]\d+)?$/i.test(scalar.source)) {
      this.#problems.add(this.#locate(start), `${split}. Write ${quote(whole)} in quotes.`);
    } else if (/^\d+,\d+$/.test(whole) && (inside === "map" || /^0,(?![01]$)/.test(whole))) {
      const [decimal, joined] = [whole.replace(",", "."), whole.replace(",", "")];
      const meant = /^[1-9]\d{0,2},\d{3}$/.test(whole) ? joined : decimal;
      this.#problems.add(this.#locate(start), `${split}. Write ${meant}.`);
    }
  }
}
