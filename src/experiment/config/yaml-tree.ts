// Parses YAML into a config tree. JSON is parsed as YAML too, because JSON.parse gives neither a
// value's line nor its digits as they were typed.
import {
  type Alias,
  CST,
  isAlias,
  isMap,
  isScalar,
  Lexer,
  LineCounter,
  type ParsedNode,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from "yaml";
import { InputError } from "../../core/support/input-error.js";
import { grouped, quote } from "../../core/support/messages.js";
import { CONFIG_LIMITS } from "../limits.js";
import { Problems } from "./problems.js";
import type { ConfigNode, Entry } from "./tree.js";
import {
  explainCommentedRow,
  explainEscapedPath,
  explainSplitValue,
  explainSyntaxError,
} from "./yaml-mistakes.js";

/** Turns an offset in the text into a place for messages, such as `sweep.yaml:4:12`. */
type Locate = (offset: number) => string;

const TOO_DEEP =
  `the config is nested past the limit of ${CONFIG_LIMITS.depth} levels. ` +
  "Check its brackets and indentation.";

const TOO_LARGE =
  `the config is past the limit of ${grouped(CONFIG_LIMITS.values)} values or lines, ` +
  `or ${grouped(CONFIG_LIMITS.characters)} characters, with its aliases written out. ` +
  "Use ranges, and keep patterns in files.";

export function treeOfFile(source: string, name: string): ConfigNode {
  if (isTooLarge(source)) throw new InputError(`${name}: ${TOO_LARGE}`);
  const text = source
    // YAML that was copied from a web page is indented with no-break spaces.
    .replace(/^[ \u00a0]+|(?<=[:,-])\u00a0/gm, (gap) => gap.replaceAll("\u00a0", " "))
    // A "---" on the last line would start a second, empty document.
    .replace(/\n---\s*$/, "\n");
  const lines = new LineCounter();
  const locate = (offset: number): string => {
    const { line, col } = lines.linePos(offset);
    return `${name}:${line}:${col}`;
  };
  return new TreeBuilder(text, locate).build(parse(text, locate, lines));
}

/** Parses the value that `--set` gives to `key`. The place of every node is the flag. */
export function treeOfFlag(text: string, place: string, key: string): ConfigNode {
  const locate = (): string => place;
  return new TreeBuilder(text, locate).build(parse(text, locate, new LineCounter()), key);
}

/** The parser takes about two kilobytes for each value, so the size is checked before it runs. */
function isTooLarge(text: string): boolean {
  const { characters, values } = CONFIG_LIMITS;
  if (text.length > characters || text.split("\n", values + 1).length > values) return true;
  // A value has at most four tokens, with its punctuation. TreeBuilder counts the values exactly.
  let [scalars, tokens] = [0, 0];
  for (const token of new Lexer().lex(text)) {
    if (token === CST.SCALAR) scalars++;
    else if (token.trim() !== "") tokens++;
    if (scalars > values || tokens > 4 * values) return true;
  }
  return false;
}

function parse(text: string, locate: Locate, lineCounter: LineCounter): ParsedNode | null {
  // The library makes an Error for every fault. In garbage, their stack traces would take seconds.
  const { stackTraceLimit } = Error;
  Error.stackTraceLimit = 0;
  try {
    const { contents, errors } = parseDocument(text, {
      lineCounter,
      // This schema leaves every scalar as text.
      schema: "failsafe",
      // The library's check takes quadratic time, so TreeBuilder looks for duplicate keys.
      uniqueKeys: false,
      prettyErrors: false,
    });
    // Later errors mostly follow from the first.
    const [error] = errors;
    if (!error) return contents;
    const cause = error.code === "RESOURCE_EXHAUSTION" ? TOO_DEEP : explainSyntaxError(error, text);
    throw new InputError(`${locate(error.pos[0])}: ${cause}`);
  } catch (error) {
    // The library reports a stack overflow in only one of its two stages.
    throw error instanceof RangeError ? new InputError(`${locate(0)}: ${TOO_DEEP}`) : error;
  } finally {
    Error.stackTraceLimit = stackTraceLimit;
  }
}

const NULL_WORD = /^(|~|null|Null|NULL)$/;

/** These take whole numbers, so under them [0,90] can only be two numbers. */
const WHOLE_NUMBER_KEYS = ["at", "turn", "advance", "states"];

/** The values of these keys may be paths, in which a backslash is not meant as an escape. */
const PATH_KEYS = ["patterns", "pattern", "rule", "min", "max", "measures"];

/** An anchored node, and how much each of its aliases adds to the size of the config. */
interface Anchored {
  readonly tree: ConfigNode;
  readonly values: number;
  readonly characters: number;
}

/**
 * Converts the library's nodes, and expands aliases and `<<`. The library's `toJS` would lose the
 * place of each value, and its `maxAliasCount` does not limit the size of the result.
 */
class TreeBuilder {
  readonly #problems = new Problems();
  /** Null while the anchor's own node is being converted. */
  readonly #anchors = new Map<string, Anchored | null>();
  #values = 0;
  #characters = 0;

  constructor(
    private readonly text: string,
    private readonly locate: Locate,
  ) {}

  build(root: ParsedNode | null, key = ""): ConfigNode {
    const tree = this.#node(root, this.locate(0), 0, key);
    this.#problems.throwIfAny();
    return tree;
  }

  /** `key` is the nearest key above the node. A node that is left out gets `parentPlace`. */
  #node(node: ParsedNode | null, parentPlace: string, depth: number, key: string): ConfigNode {
    if (node === null) return { kind: "scalar", place: parentPlace, text: null };
    const place = this.locate(node.range[0]);
    if (depth > CONFIG_LIMITS.depth) throw new InputError(`${place}: ${TOO_DEEP}`);
    if (isAlias(node)) return this.#alias(node.source, place);
    if (!node.anchor) return this.#convert(node, place, depth, key);
    this.#anchors.set(node.anchor, null);
    const [values, characters] = [this.#values, this.#characters];
    const tree = this.#convert(node, place, depth, key);
    const size = { values: this.#values - values, characters: this.#characters - characters };
    this.#anchors.set(node.anchor, { tree, ...size });
    return tree;
  }

  #convert(
    node: Exclude<ParsedNode, Alias>,
    place: string,
    depth: number,
    key: string,
  ): ConfigNode {
    this.#count(1, isScalar(node) ? node.source.length : 0, place);
    if (node.tag && !node.tag.startsWith("tag:yaml.org")) {
      this.#report(node, `${quote(node.tag)} is read as a YAML tag. Put the text in quotes.`);
    }
    if (isMap(node)) return this.#map(node, place, depth);
    if (!isScalar(node)) return this.#list(node, place, depth, key);

    if (PATH_KEYS.includes(key)) this.#report(node, explainEscapedPath(node, this.text));
    // A seed may be the word "null", except in JSON, where a script writes that for no value.
    const isSeed = key === "seed" && node.source !== "" && !/^\s*{\s*"/.test(this.text);
    const isNull = node.type === "PLAIN" && !node.tag && NULL_WORD.test(node.source) && !isSeed;
    return { kind: "scalar", place, text: isNull ? null : node.source };
  }

  #count(values: number, characters: number, place: string): void {
    this.#values += values;
    this.#characters += characters;
    if (this.#values > CONFIG_LIMITS.values || this.#characters > CONFIG_LIMITS.characters) {
      throw new InputError(`${place}: ${TOO_LARGE}`);
    }
  }

  #alias(name: string, place: string): ConfigNode {
    const anchored = this.#anchors.get(name);
    if (anchored) {
      this.#count(anchored.values, anchored.characters, place);
      return anchored.tree;
    }
    throw new InputError(
      anchored === null
        ? `${place}: the alias ${quote(name)} is inside its own anchor.`
        : `${place}: YAML reads a leading * as an alias. Write ${quote(`*${name}`)} in quotes.`,
    );
  }

  #list(list: YAMLSeq.Parsed, place: string, depth: number, key: string): ConfigNode {
    const items = list.items.map((item) => {
      if (list.flow && !WHOLE_NUMBER_KEYS.includes(key))
        this.#report(item, explainSplitValue(item, this.text, "list"));
      return this.#node(item, place, depth + 1, key);
    });
    return { kind: "list", place, items };
  }

  #map(map: YAMLMap.Parsed, place: string, depth: number): ConfigNode {
    const entries = new Map<string, Entry>();
    const merged: ConfigNode[] = [];
    for (const { key, value } of map.items) {
      const keyNode = this.#node(key, place, depth + 1, "");
      const [name, keyPlace] = [keyNode.kind === "scalar" ? keyNode.text : null, keyNode.place];
      if (map.flow && value) this.#report(value, explainSplitValue(value, this.text, "map"));
      if (!map.flow && name === "cells")
        this.#report(key, explainCommentedRow(key, value, this.text));
      const node = this.#node(value, keyPlace, depth + 1, name ?? "");
      if (name === null) {
        this.#problems.add(keyPlace, "expected a key, such as runs, before the colon.");
      } else if (name === "<<") {
        merged.push(...(node.kind === "list" ? node.items : [node]));
      } else if (entries.has(name)) {
        const first = entries.get(name)!.keyPlace;
        this.#report(key, `duplicate key ${quote(name)}, first given at ${first}. Keep one.`);
      } else {
        entries.set(name, { keyPlace, node });
      }
    }
    for (const base of merged) this.#merge(entries, base);
    return { kind: "map", place, entries };
  }

  /** `<<: *base` supplies the keys that the map does not have itself. */
  #merge(entries: Map<string, Entry>, base: ConfigNode): void {
    if (base.kind !== "map") {
      this.#problems.add(base.place, "<< takes the alias of a map, as in <<: *base.");
      return;
    }
    for (const [key, entry] of base.entries) if (!entries.has(key)) entries.set(key, entry);
  }

  #report(node: ParsedNode, cause: string | null): void {
    if (cause) this.#problems.add(this.locate(node.range[0]), cause);
  }
}
