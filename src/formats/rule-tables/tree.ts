/**
 * Reads the @TREE section of a rule file. After three settings, each line is a node: its depth, and
 * an entry for each state. An entry is a next state at depth 1, and otherwise the number of an earlier
 * node, counted from 0. The last node is the root.
 */
import { checkTreeSize, type DecisionTree, TreeBuilder } from "../../core/decision-tree.js";
import { compassOffsets } from "../../core/notation/neighbourhoods.js";
import { parseStateCount } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import { counted, quote } from "../../core/support/messages.js";
import type { Line, SourceText } from "../source-text.js";
import { checkState } from "./table.js";

interface Settings {
  num_states: number;
  num_neighbors: number;
  num_nodes: number;
}

interface Node {
  readonly depth: number;
  readonly entries: readonly number[];
}

const SETTING = /^(num_states|num_neighbors|num_nodes)\s*=\s*(.*)/;

/** `lines` have no comments. */
export function readTree(
  input: SourceText,
  heading: Line,
  lines: readonly Line[],
): { states: number; tree: DecisionTree } {
  const settings: Partial<Settings> = {};
  const nodes: Node[] = [];
  for (const { text, offset } of lines) {
    const [, key, value] = SETTING.exec(text) ?? [];
    input.at(offset, () => {
      if (key) readSetting(settings, key as keyof Settings, value!);
      else nodes.push(readNode(text, complete(settings), nodes));
    });
  }
  return input.at((lines.at(-1) ?? heading).offset, () => {
    const { num_states: states, num_neighbors, num_nodes } = complete(settings);
    if (nodes.length !== num_nodes) {
      const count = counted(nodes.length, "node");
      throw new InputError(`the tree ends after ${count}, but num_nodes is ${num_nodes}.`);
    }
    if (nodes.at(-1)?.depth !== num_neighbors + 1) {
      throw new InputError(`the last node is the root, and must have depth ${num_neighbors + 1}.`);
    }
    return { states, tree: treeOf(nodes) };
  });
}

function readSetting(settings: Partial<Settings>, key: keyof Settings, text: string): void {
  if (key in settings) throw new InputError(`${key} is set twice. Delete one.`);
  if (!(key === "num_neighbors" ? /^[48]$/ : /^\d+$/).test(text)) {
    const wanted = key === "num_neighbors" ? "4 or 8" : "a whole number";
    throw new InputError(`${key} must be ${wanted}, not ${quote(text)}.`);
  }
  settings[key] = key === "num_states" ? parseStateCount(text) : Number(text);
  checkTreeSize((settings.num_states ?? 0) * (settings.num_nodes ?? 0));
}

function complete(settings: Partial<Settings>): Settings {
  const missing = ["num_states", "num_neighbors", "num_nodes"].find((key) => !(key in settings));
  if (!missing) return settings as Settings;
  throw new InputError(
    `${missing} is missing. A tree begins with three lines such as num_states=2, ` +
      "num_neighbors=8 and num_nodes=32.",
  );
}

function readNode(text: string, settings: Settings, earlier: readonly Node[]): Node {
  const { num_states, num_neighbors, num_nodes } = settings;
  if (earlier.length === num_nodes) {
    throw new InputError(`the tree has more nodes than num_nodes, which is ${num_nodes}.`);
  }
  const [depth = 0, ...entries] = text.split(/\s+/).map(Number);
  if (/[^\d\s]/.test(text) || entries.length !== num_states) {
    throw new InputError(`a node is its depth and ${num_states} more numbers, one for each state.`);
  }
  if (depth < 1 || depth > num_neighbors + 1) {
    throw new InputError(`a node has a depth from 1 to ${num_neighbors + 1}, not ${depth}.`);
  }
  for (const entry of entries) {
    if (depth === 1) checkState(entry, num_states);
    else if (earlier[entry]?.depth !== depth - 1) {
      throw new InputError(`${entry} is not the number of an earlier node of depth ${depth - 1}.`);
    }
  }
  return { depth, entries };
}

function treeOf(nodes: readonly Node[]): DecisionTree {
  const root = nodes.at(-1)!;
  const builder = new TreeBuilder(
    compassOffsets(root.depth === 5 ? "N W E S C" : "NW NE SW SE N W E S C"),
  );
  const numbers = new Map<Node, number>();
  const build = (node: Node): number => {
    if (!numbers.has(node)) {
      const { depth, entries } = node;
      const built = depth === 1 ? entries : entries.map((entry) => build(nodes[entry]!));
      numbers.set(node, builder.node(root.depth - depth, built));
    }
    return numbers.get(node)!;
  };
  build(root);
  return builder.finish();
}
