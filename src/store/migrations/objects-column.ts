// Before format 3, the runs of a family had no `objects`. They get it from a replay.
import type { Condition, Plan } from "../../experiment/plan.js";
import { replayOfRun, resultOf } from "../../experiment/replay.js";
import { conditionIndexOf } from "../../experiment/runs.js";
import { objectsText } from "../../experiment/starts/family.js";
import type { Row } from "../csv-reader.js";
import type { Totals } from "../tables/tally.js";

export function lacksObjects({ census }: Plan, { start }: Condition): boolean {
  return census && start.kind === "family";
}

/** `values` are the fields of the run's row. */
export function withObjects(plan: Plan, run: number, values: Row): Row {
  const hasAsh = values.lifespan != null && values.outcome !== "extinct";
  if (!hasAsh || !lacksObjects(plan, plan.conditions[conditionIndexOf(plan, run)]!)) return values;
  const objects = objectsText(resultOf(replayOfRun(plan, run), true).census);
  return { ...values, objects };
}

/** The totals hold the rows of the runs that `keep` ranks highest. */
export function topWithObjects(plan: Plan, { top }: Totals): Pick<Totals, "top"> {
  if (!top) return {};
  return {
    top: top.map((runs) =>
      runs.map((each) => ({
        ...each,
        values: each.values && withObjects(plan, each.run, each.values),
      })),
    ),
  };
}
