// Reads the @TABLE section of a rule file: three settings, and then variables and transitions.
import type { DecisionTree } from "../../core/decision-tree.js";
import { LIMITS } from "../../core/limits.js";
import { parseStateCount } from "../../core/rule.js";
import { InputError } from "../../core/support/input-error.js";
import { counted, grouped, quote } from "../../core/support/messages.js";
import { didYouMean } from "../../core/support/nearest.js";
import type { Line, SourceText } from "../source-text.js";
import { NEIGHBOURHOODS, type Neighbourhood, ordersOf } from "./neighbourhoods.js";
import { Transitions } from "./transitions.js";

interface Settings {
  n_states: number;
  neighborhood: Neighbourhood;
  symmetries: string;
}

/** A variable, or a state as it is written in a transition. */
interface Term {
  readonly name: string;
  /** In the order in which they were written. */
  readonly states: readonly number[];
}

/** The inputs and then the output. A variable that occurs more than once is bound. */
interface Transition {
  readonly terms: readonly Term[];
  readonly bound: readonly Term[];
  readonly line: Line;
}

const SETTING = /^(n_states|neighborhood|symmetries)\s*:\s*(.*)/i;

/** `lines` have no comments. */
export function readTable(
  input: SourceText,
  heading: Line,
  lines: readonly Line[],
): { states: number; tree: DecisionTree } {
  const reader = new TableReader(input);
  for (const line of lines) input.at(line.offset, () => reader.read(line));
  const settings = input.at(heading.offset, () => reader.completeSettings());
  const { n_states: states, neighborhood, symmetries } = settings;
  if (reader.transitions.length === 0) {
    throw input.errorAt(heading.offset, "the table has no transitions. It may have been cut off.");
  }
  const orders = ordersOf(symmetries, neighborhood.cells.length - 1);
  checkCount(input, reader.transitions, orders.length);
  const transitions = new Transitions(states, neighborhood.cells, symmetries === "permute");
  return input.at(heading.offset, () => {
    for (const transition of reader.transitions) expand(transition, orders, transitions);
    return { states, tree: transitions.toTree() };
  });
}

class TableReader {
  readonly transitions: Transition[] = [];
  private readonly settings: Partial<Settings> = {};
  private readonly variables = new Map<string, Term>();
  private readonly numbers = new Map<string, Term>();
  private hasWarnedOfLength = false;

  constructor(private readonly input: SourceText) {}

  read(line: Line): void {
    const [, key, value] = SETTING.exec(line.text) ?? [];
    if (key) this.readSetting(key.toLowerCase() as keyof Settings, value!, line);
    else if (/^var\s/i.test(line.text)) this.readVariable(line.text);
    else if (/^\w+\s*:/.test(line.text)) {
      const keys = "n_states, neighborhood and symmetries";
      throw new InputError(`${quote(line.text)} is no setting of a table, which has ${keys}.`);
    } else this.readTransition(line);
  }

  completeSettings(): Settings {
    const missing = ["n_states", "neighborhood", "symmetries"].find(
      (key) => !(key in this.settings),
    );
    if (!missing) return this.settings as Settings;
    throw new InputError(
      `${missing} is missing. A table begins with three lines such as n_states:4, ` +
        "neighborhood:Moore and symmetries:permute.",
    );
  }

  private readSetting(key: keyof Settings, text: string, line: Line): void {
    const value = this.parseSetting(key, text);
    const isChanged = key in this.settings && this.settings[key] !== value;
    if (isChanged && key !== "symmetries") throw new InputError(`${key} is set twice. Delete one.`);
    if (isChanged) {
      this.input.warn(line.offset, "as in Golly, the last symmetries apply to the whole table.");
    }
    Object.assign(this.settings, { [key]: value });
  }

  private parseSetting(key: keyof Settings, text: string): Settings[keyof Settings] {
    if (key === "n_states") return parseStateCount(text);
    if (key === "neighborhood") {
      return NEIGHBOURHOODS[oneOf(Object.keys(NEIGHBOURHOODS), text, "a neighborhood")]!;
    }
    const { neighborhood } = this.settings;
    if (!neighborhood) throw new InputError("neighborhood must come before symmetries.");
    return oneOf(neighborhood.symmetries, text, "a symmetry of this neighborhood");
  }

  private readVariable(text: string): void {
    this.completeSettings();
    const [, name = "", ...members] = text.split(/[\s={},]+/).filter(Boolean);
    if (members.length === 0 || !/^var\s+[^\s={},]+[\s=]/i.test(text)) {
      throw new InputError("a variable needs a name and states, as in var a={0,1}.");
    }
    const states = new Set(members.flatMap((member) => this.termOf(member).states));
    this.variables.set(name, { name, states: [...states] });
  }

  private readTransition(line: Line): void {
    const { n_states, neighborhood } = this.completeSettings();
    if (line.text.includes("{")) {
      throw new InputError("a transition cannot hold a set. Name it above, as in var a={0,1}.");
    }
    const length = neighborhood.cells.length + 1;
    const isDigits = n_states <= 10 && /^\d\d+(\s[^\d,][^,]*)?$/.test(line.text);
    const entries = isDigits ? [...line.text] : line.text.split(/[\s,]+/).filter(Boolean);
    const needed = `A transition in this neighborhood has ${length}: the cell, its neighbours and its next state.`;
    if (entries.length < length) {
      throw new InputError(`this line has ${counted(entries.length, "state")}. ${needed}`);
    }
    if (entries.length > length && !this.hasWarnedOfLength) {
      this.hasWarnedOfLength = true;
      this.input.warn(line.offset, `as in Golly, further entries are ignored. ${needed}`);
    }
    const terms = entries.slice(0, length).map((entry) => this.termOf(entry));
    const bound = [...new Set(terms.filter((term, i) => terms.indexOf(term) < i))];
    const output = terms.at(-1)!;
    if (output.states.length > 1 && !bound.includes(output)) {
      throw new InputError(
        `the next state is the variable ${quote(output.name)}, which is not among the inputs.`,
      );
    }
    this.transitions.push({ terms, bound, line });
  }

  private termOf(name: string): Term {
    const known = this.variables.get(name) ?? this.numbers.get(name);
    if (known) return known;
    if (!/^\d+$/.test(name)) {
      throw new InputError(`${quote(name)} is neither a state nor a variable defined above.`);
    }
    this.numbers.set(name, { name, states: [checkState(Number(name), this.settings.n_states!)] });
    return this.numbers.get(name)!;
  }
}

export function checkState(state: number, states: number): number {
  if (state < states) return state;
  throw new InputError(`there is no state ${state}: the rule has the states 0 to ${states - 1}.`);
}

function oneOf(known: readonly string[], text: string, noun: string): string {
  const found = known.find((name) => name.toLowerCase() === text.toLowerCase());
  if (found) return found;
  const hint = didYouMean(text, known);
  throw new InputError(`${quote(text)} is not ${noun}.${hint} Write one of ${known.join(", ")}.`);
}

function checkCount(input: SourceText, transitions: readonly Transition[], orders: number): void {
  let count = 0;
  for (const { bound, line } of transitions) {
    count += bound.reduce((product, { states }) => product * states.length, orders);
    if (count <= LIMITS.transitions) continue;
    throw input.errorAt(
      line.offset,
      `the table is past the limit of ${grouped(LIMITS.transitions)} transitions, counting each ` +
        "rotation, reflection and value of a repeated variable.",
    );
  }
}

/**
 * Adds a transition for each value of the bound variables. Under a symmetry several of them may match
 * with different outputs, so their order is Golly's: the variable that sorts first changes fastest.
 */
function expand(
  { terms, bound }: Transition,
  orders: readonly number[][],
  transitions: Transitions,
): void {
  const variables = bound.toSorted((a, b) => (a.name < b.name ? -1 : 1));
  const sets = terms.map(({ states }) => transitions.setOf(states));
  const bind = (index: number, output: number): void => {
    const variable = variables[index];
    for (const state of variable?.states ?? []) {
      const set = transitions.setOf([state]);
      for (const [i, term] of terms.entries()) if (term === variable) sets[i] = set;
      bind(index - 1, variable === terms.at(-1) ? state : output);
    }
    if (variable) return;
    for (const order of orders) {
      const inputs = order.map((i) => sets[i]!);
      transitions.add(inputs, output);
    }
  };
  bind(variables.length - 1, terms.at(-1)!.states[0]!);
}
