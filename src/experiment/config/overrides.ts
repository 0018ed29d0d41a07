// Applies `--set KEY=VALUE` to the tree before validation. A value from the flag is thus checked
// like one from the file, and its errors name the flag.
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { CONFIG_LIMITS } from "../limits.js";
import type { ConfigNode } from "./tree.js";
import { switchOf } from "./values.js";
import { treeOfFlag } from "./yaml-tree.js";

export function applyOverride(root: ConfigNode, override: string): ConfigNode {
  const place = `--set ${quote(override).slice(1, -1)}`;
  const [, key = "", value = ""] = /^([^=]*)=(.*)$/s.exec(override) ?? [];
  const path = key
    .trim()
    .replace(/\[(\d+)\]/g, ".$1")
    .split(".");
  if (path.includes("") || path.length > CONFIG_LIMITS.depth) {
    throw new InputError(`${place}: expected KEY=VALUE, as in --set soup.density=0.3.`);
  }
  const node = treeOfValue(value, place, path.at(-1)!);
  const cases = childOf(root, "cases");
  if (!cases || path[0] === "cases") return withValue(root, path, node, place);

  // A case overrides the top level, so the flag must also change each case that has the key.
  const items = cases.kind === "list" ? cases.items : [cases];
  const changed = items.map((item) =>
    hasKey(item, path) ? withValue(item, path, node, place) : item,
  );
  const list: ConfigNode = cases.kind === "list" ? { ...cases, items: changed } : changed[0]!;
  const result = withValue(root, ["cases"], list, place);
  // The top level gets a new key only if some case needs it. A new `soup` would add soups to cases.
  const enough = path[0] === "soup" && path.length > 1 ? 1 : Math.max(1, items.length);
  const isCovered = items.filter((item) => hasKey(item, path)).length >= enough;
  return isCovered && !hasKey(root, path) ? result : withValue(result, path, node, place);
}

/** Whether a case, or the top level, has a value that the path would change or add a key to. */
function hasKey(map: ConfigNode, [key, inner, deeper]: readonly string[]): boolean {
  const child = childOf(map, key!);
  if (!child || !inner || (key !== "soup" && key !== "chances")) return child !== undefined;
  // These two are overridden key by key.
  if (deeper) return childOf(child, inner) !== undefined;
  return child.kind !== "scalar" || switchOf(child.text ?? "") !== false;
}

function childOf(node: ConfigNode, key: string): ConfigNode | undefined {
  return node.kind === "map" ? node.entries.get(key)?.node : undefined;
}

/** A value is YAML only if it starts with a bracket or a quote, so `*.rle` needs no quotes. */
function treeOfValue(value: string, place: string, key: string): ConfigNode {
  if (/^\s*[[{"']/.test(value)) return treeOfFlag(value, place, key);
  return { kind: "scalar", place, text: value === "" ? null : value };
}

/** Returns a copy of `node` that has `value` at the path. */
function withValue(
  node: ConfigNode | undefined,
  [step, ...rest]: readonly string[],
  value: ConfigNode,
  place: string,
): ConfigNode {
  if (step === undefined) return value;
  if (node?.kind === "list" && /^\d+$/.test(step)) {
    const index = Number(step);
    if (index > node.items.length) {
      const cause = `the list has no item ${step}. It has ${node.items.length}, counted from 0.`;
      throw new InputError(`${place}: ${cause}`);
    }
    const item = withValue(node.items[index], rest, value, place);
    return { ...node, items: node.items.toSpliced(index, 1, item) };
  }
  if (node?.kind === "list") {
    const cause = `${quote(step)} is looked for in a list. Put the item's number, from 0, before it`;
    throw new InputError(`${place}: ${cause}, or set the whole list.`);
  }
  const entries = new Map(node?.kind === "map" ? node.entries : []);
  const old = entries.get(step);
  const keyPlace = rest.length > 0 && old ? old.keyPlace : place;
  entries.set(step, { keyPlace, node: withValue(old?.node, rest, value, place) });
  return { kind: "map", place: node?.kind === "map" ? node.place : place, entries };
}
