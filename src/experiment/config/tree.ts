import { InputError } from "../../core/support/input-error.js";
import { CONFIG_LIMITS } from "../limits.js";

/**
 * A config before validation, from a file, from `--set` or from a script. Every value is kept as
 * text, because its meaning depends on its key: `010` is ten under `runs`, but "010" under `seed`.
 * Every node has a place for messages, such as `sweep.yaml:4:12`.
 */
export type ConfigNode = ScalarNode | ListNode | MapNode;

export interface ScalarNode {
  readonly kind: "scalar";
  readonly place: string;
  /** Null if the value is left out. */
  readonly text: string | null;
}

export interface ListNode {
  readonly kind: "list";
  readonly place: string;
  readonly items: readonly ConfigNode[];
}

export interface MapNode {
  readonly kind: "map";
  readonly place: string;
  readonly entries: ReadonlyMap<string, Entry>;
}

export interface Entry {
  readonly keyPlace: string;
  readonly node: ConfigNode;
}

/** Keys and list indices, from the root down. */
export type Path = readonly PropertyKey[];

/** The tree as plain objects, arrays, strings and nulls. */
export function dataOf(node: ConfigNode): unknown {
  if (node.kind === "scalar") return node.text;
  if (node.kind === "list") return node.items.map(dataOf);
  return Object.fromEntries([...node.entries].map(([key, entry]) => [key, dataOf(entry.node)]));
}

/** Returns the entry at a path or, if there is none, its nearest ancestor. */
export function entryAt(root: ConfigNode, path: Path): Entry {
  let entry: Entry = { keyPlace: root.place, node: root };
  for (const step of path) {
    const { node } = entry;
    if (node.kind === "scalar") break;
    const item = node.kind === "list" ? node.items[Number(step)] : undefined;
    const next =
      node.kind === "map"
        ? node.entries.get(String(step))
        : item && { keyPlace: item.place, node: item };
    if (!next) break;
    entry = next;
  }
  return entry;
}

/** Converts an object that was passed to the API. Its places look like `config.patterns[2]`. */
export function treeOfObject(value: unknown, place = "config", depth = 0): ConfigNode {
  if (depth > CONFIG_LIMITS.depth) {
    throw new InputError(`config: nested past the limit of ${CONFIG_LIMITS.depth} levels.`);
  }
  if (value === null || value === undefined) return { kind: "scalar", place, text: null };
  if (typeof value !== "object") return { kind: "scalar", place, text: String(value) };
  if (Array.isArray(value)) {
    const items = Array.from(value, (item, i) => treeOfObject(item, `${place}[${i}]`, depth + 1));
    return { kind: "list", place, items };
  }
  // A Map, a Set or a promise has no keys of its own, and would be read as an empty section.
  const type = Object.prototype.toString.call(value).slice("[object ".length, -1);
  if (type !== "Object") {
    throw new InputError(`${place}: a config holds plain objects and arrays, and no ${type}.`);
  }
  const entries = new Map<string, Entry>();
  for (const [key, item] of Object.entries(value)) {
    const keyPlace = `${place}.${key}`;
    if (item === undefined) continue;
    entries.set(key, { keyPlace, node: treeOfObject(item, keyPlace, depth + 1) });
  }
  return { kind: "map", place, entries };
}
