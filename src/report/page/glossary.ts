// Explains each term after the part of the page that first uses it.
import { LIFE } from "../../core/rule.js";
import { ruleOfCondition } from "../../experiment/runs.js";
import { RESTRICTED_MEAN_NOTE } from "../../store/caveats.js";
import { groupedBy } from "../lists.js";
import { html, type Markup } from "../markup.js";
import type { Group } from "../study/design.js";
import type { Study } from "../study/study.js";
import { ruleInWords } from "./rule-words.js";

/** What to look for, and its meaning. The text that is found serves as the heading. */
type Term = readonly [pattern: RegExp, meaning: string];

const TERMS: readonly Term[] = [
  [
    /\b(settle|stabilize)/i,
    "To reach a state that only repeats itself, apart from patterns that fly off.",
  ],
  [
    /\bsoup(?=s?\b)/i,
    "A random start, in which each cell is alive with a given chance: the initial density.",
  ],
  [/\bsoup:\S*_\d+/, "The name of one soup, from which lifelab can make it again."],
  [
    /\b(family|member)(?=s?\b)/i,
    "A family is every start of one kind. Its members are numbered from 0, and each is run once.",
  ],
  [/\bglider(?=s?\b)/i, "A pattern of five cells that travels across the grid."],
  [/\brandom field/i, "A soup that fills the whole grid."],
  [/\bobject(?=s\b)/i, "A small pattern that stands by itself in what a run leaves."],
  [/\bash\b/i, "What is left when a run has settled."],
  [
    /\blifespan/i,
    "The number of generations until a run settles, which means that it only repeats itself.",
  ],
  [/(?<=^|[\s(])\d+\+(?!\w)/, RESTRICTED_MEAN_NOTE],
  [
    /\bgrow(ing|s? for ever)\b/i,
    "A run that grows without end has no lifespan, and no part in mean lifespans or a census.",
  ],
  [/\bdensity\b/i, "The share of cells that are alive, from 0 to 1."],
  [/\bpopulation\b/i, "The number of live cells."],
  [/\bcondition(?=s?\b)/i, "One combination of the settings that the experiment varies."],
  [/\bunbounded plane/, "A grid without edges."],
  [
    /\btorus(:[\dx+-]+)?/,
    "A grid whose opposite edges are joined. torus:64x32 has 64 columns and 32 rows.",
  ],
  [/\bbox:[\dx]+/, "A grid of that many columns and rows, with only dead cells beyond its edges."],
  [/\bcylinder:[\dx]+/, "A grid with one pair of opposite edges joined."],
  [
    /\bklein:[\dx*+-]+/,
    "A torus in which one pair of edges is joined with a twist: a Klein bottle.",
  ],
  [/\bcross:[\dx]+/, "A grid in which both pairs of opposite edges are joined with a twist."],
  [/\bsphere:[\dx]+/, "A square grid whose adjacent edges are joined."],
  [/\bC1\b/, "A soup without any symmetry."],
  [
    /\b(C[24]|D[248])_[+x]?\d?/,
    "A soup made of turned (C) or also mirrored (D) copies of one random block. The first digit counts the copies.",
  ],
  [
    /\bsynchrony\b/i,
    "The chance that a cell follows the rule in a generation. Otherwise it stays as it is.",
  ],
  [
    /\bB\d+ chance/,
    "The chance that a dead cell is born, if its number of live neighbours is one of these digits.",
  ],
  [
    /\bS\d+ chance/,
    "The chance that a live cell survives, if its number of live neighbours is one of these digits.",
  ],
  [/\bnoise\b/i, "The chance that a cell is flipped at random in a generation."],
  [
    /\blambda\b/i,
    "The share of all arrangements of a cell and its neighbours that give a live cell: how much a rule favours life.",
  ],
  [
    /\bavalanche/i,
    "All that follows when one cell of a settled grid is flipped, until the grid settles again. Its duration is the generations that this takes, and its size the changed cells, added up over those generations. A chain is one run's flips, one after another.",
  ],
  [
    /\bdamage\b/i,
    "The cells that differ between a run and a copy of it in which one cell was flipped at the start.",
  ],
  [/\bentropy\b/i, "How disordered the grid is, from 0 bits (uniform) to 4 (fully random)."],
  [/\bcluster(?=s?\b)/i, "A group of live cells that touch."],
  [/\bactivity\b/i, "The cells that are born or die in a generation."],
  [
    /\bpolyomino(?=es)?/i,
    "A shape of cells that are joined along their edges. polyominoes:5 is all those of five cells.",
  ],
  [/\bfillings:\d+x\d+/, "Every way to fill a rectangle of that size with live and dead cells."],
  [
    /\bx[spq]\d+_[0-9a-z]+/,
    "The code of an object: xs is still, with that many cells; xp oscillates and xq moves, with that period. The rest spells its shape.",
  ],
  [/\bperiod(?=s?\b)/i, "The generations after which a settled pattern repeats."],
  [/\b(spaceship|escaping ship)/i, "A pattern that repeats itself in a new place, and so travels."],
  [
    /\boscillating\b/i,
    "Repeating in place with a period above 1. A still run no longer changes, and an extinct one has no cells.",
  ],
  [
    /\b(gun|puffer)(?=s?\b)/i,
    "A gun stays in place and sends out spaceships for ever. A puffer travels and leaves a trail.",
  ],
  [
    /\brelaxation time/i,
    "How much longer a run that has outlived half of the others lasts, on average.",
  ],
  [
    /\bpower law/i,
    "Doubling one quantity always makes the other grow, or fall, by the same factor: 2 for exponent 1, and 4 for exponent 2.",
  ],
  [
    /95% interval/,
    "The range in which the true mean very likely lies, given the runs that were made.",
  ],
  [/\bRLE\b/, "A text format for patterns, which Life programs such as Golly open."],
];

/** Tags, and what a reader does not see or read: RLE, commands, tooltips and folded values. */
const NOT_PROSE =
  /<(pre|title)>.*?<\/\1>|<code class="command".*?<\/code>|<details class="values".*?<\/details>|<[^>]*>/gs;

/** The notation of rules is explained on those that the page names first. */
const MOST_RULES_EXPLAINED = 2;

export class Glossary {
  #terms = TERMS;
  #rules: readonly Group[];
  #rulesExplained = 0;

  constructor({ groups, space }: Study) {
    const named = space ? [...space.marks.keys()] : groups;
    this.#rules = groupedBy(named, ({ rule }) => rule).map(([group]) => group!);
  }

  /** Explains the terms that a part of the page is the first to use. */
  explain(part: Markup): Markup | null {
    const text = part.text.replace(NOT_PROSE, " ");
    const used = this.#terms.filter(([pattern]) => pattern.test(text));
    this.#terms = this.#terms.filter((term) => !used.includes(term));
    const entries = [
      ...used.map(([pattern, meaning]) => [pattern.exec(text)![0], meaning]),
      ...this.rulesIn(text),
    ];
    if (entries.length === 0) return null;
    const heading = (term: string): string =>
      term.replace(/^[A-Z](?=[a-z])/, (first) => first.toLowerCase());
    return html`<dl class="terms">${entries.map(([term, meaning]) => html`<div><dt>${heading(term!)}</dt> <dd>${meaning!}</dd></div>`)}</dl>\n`;
  }

  private rulesIn(text: string): string[][] {
    // A comma or a full stop ends a word only before a space, since a rule may hold both.
    const words = new Set(text.split(/[\s();:]+/).map((word) => word.replace(/[,.]+$/, "")));
    const used = this.#rules
      .filter(({ rule }) => words.has(rule))
      .slice(0, MOST_RULES_EXPLAINED - this.#rulesExplained);
    this.#rules = this.#rules.filter((group) => !used.includes(group));
    this.#rulesExplained += used.length;
    return used.map(({ rule, planned }) => {
      const words = ruleInWords(ruleOfCondition(planned));
      return [
        rule,
        `${rule === LIFE.name ? "Conway's Game of Life" : "A rule"}, in which ${words}.`,
      ];
    });
  }
}
