// How a plan holds rule tables. Each condition refers to the text of its table, so that it can be run
// without any file. A manifest lists each text once, under the rule's name.
import { type Rule, ruleKey, type TableSource } from "../core/rule.js";
import { InputError } from "../core/support/input-error.js";
import { parseRuleTable } from "../formats/rule-tables/rule-file.js";
import type { Condition, Plan } from "./plan.js";

export interface StoredPlan extends Plan {
  readonly ruleTables?: readonly ({ readonly name: string } & TableSource)[];
}

/** What a condition holds of a rule. */
export function plannedRule(rule: Rule): Pick<Condition, "rule" | "table"> {
  if (!rule.source) return { rule: rule.name };
  bySource.set(rule.source, rule);
  return { rule: rule.name, table: rule.source };
}

const bySource = new WeakMap<TableSource, Rule>();

export function tableRuleOf(name: string, source: TableSource): Rule {
  if (!bySource.has(source))
    bySource.set(source, parseRuleTable(`the rule table ${name}`, source.text, name).rule);
  return bySource.get(source)!;
}

/** The tables of a plan's conditions, by the names of their rules. */
export function tablesOf(conditions: readonly Condition[]): Map<string, TableSource> {
  const tables = new Map<string, TableSource>();
  for (const { rule, table } of conditions) if (table && !tables.has(rule)) tables.set(rule, table);
  return tables;
}

/** The result tables know a rule only by its name, so two different rules may not share one. */
export function withOneTablePerName(conditions: readonly Condition[]): readonly Condition[] {
  const tables = tablesOf(conditions);
  for (const { rule, table } of conditions) {
    const first = tables.get(rule);
    if (
      !first ||
      (table && ruleKey(tableRuleOf(rule, table)) === ruleKey(tableRuleOf(rule, first)))
    )
      continue;
    throw new InputError(
      `two different rules are named ${rule}, and the results could not tell them apart. ` +
        "Rename one .rule file, or choose one with the key rule.",
    );
  }
  return withTables(conditions, tables);
}

function withTables(
  conditions: readonly Condition[],
  tables: ReadonlyMap<string, TableSource>,
): readonly Condition[] {
  if (tables.size === 0) return conditions;
  return conditions.map((condition) => {
    const table = tables.get(condition.rule);
    return table ? { ...condition, table } : condition;
  });
}

export function storedPlan(plan: Plan): StoredPlan {
  const tables = tablesOf(plan.conditions);
  if (tables.size === 0) return plan;
  return {
    ...plan,
    conditions: plan.conditions.map(({ table: _, ...condition }) => condition),
    ruleTables: [...tables].map(([name, { text }]) => ({ name, text })),
  };
}

export function planOfStored(stored: StoredPlan): Plan {
  const { ruleTables, ...plan } = stored;
  if (!ruleTables) return stored;
  const tables = new Map(ruleTables.map(({ name, text }) => [name, { text }]));
  return { ...plan, conditions: withTables(plan.conditions, tables) };
}

/** The first rule that both plans name but define differently, as a clause for a message. */
export function changeOfTables(before: Plan, after: Plan): string | null {
  const [old, now] = [tablesOf(before.conditions), tablesOf(after.conditions)];
  const isIn = ({ conditions }: Plan, name: string): boolean =>
    conditions.some(({ rule }) => rule === name);
  const changed = [...old.keys(), ...now.keys()].find(
    (name) =>
      old.get(name)?.text !== now.get(name)?.text && isIn(before, name) && isIn(after, name),
  );
  return changed === undefined ? null : `the rule table ${changed} has changed`;
}
