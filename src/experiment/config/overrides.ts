// `--set KEY=VALUE`, applied to the tree before validation, so that a value from a flag is read and
// checked exactly like one from the file, and its errors point at the flag.
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { CONFIG_LIMITS } from "../limits.js";
import type { ConfigNode } from "./tree.js";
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
  return withValue(root, path, treeOfValue(value, place, path.at(-1)!), place);
}

/** Brackets and quotes start YAML. All else is plain text, so `*.rle` and `a #1` need no quotes. */
function treeOfValue(value: string, place: string, key: string): ConfigNode {
  if (/^\s*[[{"']/.test(value)) return treeOfFlag(value, place, key);
  return { kind: "scalar", place, text: value === "" ? null : value };
}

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
