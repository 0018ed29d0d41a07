import type { Grid } from "../core/grid.js";
import { parseGrid, parseGridSuffix } from "../core/notation/parse-grid.js";
import { statesOf } from "../core/notation/parse-rule.js";
import type { Rule } from "../core/rule.js";
import { orElse } from "../core/support/or-else.js";
import type { RuleOfCode } from "./apgcode.js";
import { type Line, SourceText } from "./source-text.js";
import { findRule } from "./sources/named-rules.js";

/** The comment that `gridComment` writes for a cylinder. */
const GRID_COMMENT = /^#C Grid (cylinder:\d+x\d+)[ \t]*$/m;

export interface ParseOptions {
  /** Set when a typed grid replaces the file's, which then need not be one that lifelab runs. */
  readonly ignoreGrid?: boolean;
  /**
   * The number of states of each typed rule. A typed rule replaces the file's, which then need not be
   * one that lifelab knows.
   */
  readonly typedStates?: readonly number[];
  /** The names of the typed rules that are tables. */
  readonly typedTables?: readonly string[];
  /** Set if all typed rules give the layers of an apgcode the same meaning. */
  readonly typedRuleOfCode?: RuleOfCode | undefined;
  /** Where a rule that the text names is looked for first. Default: the working folder. */
  readonly folder?: string;
  /** Set for a command-line argument, from which a shell may have removed `$` signs. */
  readonly fromShell?: boolean;
}

/** What a pattern's reader needs to know of the rules that replace its own. */
export function optionsForTyped(rules: readonly Rule[]): ParseOptions {
  const [first] = rules;
  const areAlike = rules.every((it) => it.states === first!.states && it.fades === first!.fades);
  return {
    typedRuleOfCode: first && areAlike ? { states: first.states, fades: first.fades } : undefined,
    typedStates: [...new Set(rules.map(({ states }) => states))],
    typedTables: rules.filter(({ source }) => source).map(({ name }) => name),
  };
}

/** The rule and grid that a file names. Each is null if it names none. */
export interface FileRule {
  readonly rule: Rule | null;
  readonly grid: Grid | null;
  /** The grid that the file names, even where a typed one replaces it. */
  readonly ownGrid: Grid | null;
  /** The number of states that the rule's History or Super suffix allows, and otherwise 2. */
  readonly states: number;
}

export const NO_RULE: FileRule = { rule: null, grid: null, ownGrid: null, states: 2 };

/** The text of a pattern, with the options for reading it. */
export class PatternText extends SourceText {
  constructor(
    name: string,
    text: string,
    readonly options: ParseOptions = {},
    warnings: string[] = [],
  ) {
    super(name, text, warnings);
  }

  /** Returns a changed text, such as this one without its markup, that shares the warnings. */
  withText(text: string): PatternText {
    return new PatternText(this.name, text, this.options, this.warnings);
  }

  get hasTypedRule(): boolean {
    return Boolean(this.options.typedStates?.length);
  }

  /** Parses a rule that the text names at `offset`, with any grid suffix. */
  readRule(text: string, offset: number): FileRule {
    const [, notation = "", suffix] = /^([^:]*)(?::(.*))?$/s.exec(text)!;
    const name = notation.trim();
    const readRule = (): Rule | null => {
      // The cells of a file that names a typed table have that table's states.
      if (this.options.typedTables?.includes(name)) return null;
      const { rule, warnings } = findRule(name, this.options.folder ?? ".", this);
      for (const warning of warnings) this.warn(offset, warning);
      return rule;
    };
    const readGrid = (): Grid | null => {
      if (suffix !== undefined) return parseGridSuffix(suffix);
      const comment = GRID_COMMENT.exec(this.text)?.[1];
      return comment ? (parseGrid(comment) as Grid) : null;
    };
    return this.at(offset, () => {
      const { ignoreGrid, typedTables } = this.options;
      const rule = this.hasTypedRule ? orElse(null, readRule) : readRule();
      const ownGrid = ignoreGrid ? orElse(null, readGrid) : readGrid();
      const namesTable = rule?.source || typedTables?.includes(name);
      const states = namesTable ? 2 : statesOf(name);
      return { rule, grid: ignoreGrid ? null : ownGrid, ownGrid, states };
    });
  }
}

export function isComment(line: Line): boolean {
  return line.text[0] === "#" || line.text[0] === "!";
}
