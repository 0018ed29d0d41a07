// Finds runs by their rows, and by what they leave. Only the census of all runs together is on
// record, so a search for an object runs them again, and uses the census to run as few as it can.
import { yieldToEventLoop } from "../core/support/yield.js";
import type { Table } from "../experiment/columns.js";
import type { Sought } from "../experiment/plan.js";
import { replayOfRun, resultOf } from "../experiment/replay.js";
import { conditionFields, settingOf } from "../experiment/runs.js";
import type { ResultFolder, Row } from "./folder.js";
import { canBeFound, leaves } from "./tables/keeper.js";

export interface Search {
  readonly tests: readonly ((row: Row) => boolean)[];
  readonly has?: Sought | undefined;
  /** A column of numbers, to sort by from the highest. Empty fields come last. */
  readonly by?: string | undefined;
  readonly top?: number | undefined;
  /** Called before each run that is done again. */
  readonly onReplay?: (run: number) => void;
}

export async function* findRuns(folder: ResultFolder, search: Search): AsyncGenerator<Row> {
  const { by, has, top = Infinity } = search;
  const prospects = has && (await Prospects.of(folder, has));
  const read = (): AsyncIterable<Row> => passing(folder, search, prospects);
  const rows = by === undefined ? read() : ranked(read, by);
  let found = 0;
  for await (const row of rows) {
    if (prospects) {
      if (!prospects.mayHold(row)) continue;
      search.onReplay?.(row.run as number);
      await yieldToEventLoop();
      if (!prospects.holds(row)) continue;
    }
    yield row;
    if (++found === top) return;
  }
}

async function* passing(
  folder: ResultFolder,
  { tests }: Search,
  prospects?: Prospects,
): AsyncGenerator<Row> {
  const { plan } = folder;
  const hasLambda = plan.optionalColumns?.includes("lambda");
  for await (const own of folder.rows("runs")) {
    const row = hasLambda ? { ...conditionFields(plan, Number(own.condition) - 1), ...own } : own;
    if (tests.every((passes) => passes(row)) && (prospects?.mayHold(row) ?? true)) yield row;
  }
}

/** In rows. Few searches look past the first page. */
const FIRST_PAGE = 5000;
const PAGE = 1_000_000;

/** From the highest, ties in run order. Each page reads all rows again, so memory stays flat. */
async function* ranked(read: () => AsyncIterable<Row>, by: string): AsyncGenerator<Row> {
  const score = (row: Row): number => Number(row[by] ?? -Number.MAX_VALUE);
  const order = (a: Row, b: Row): number => score(b) - score(a) || Number(a.run) - Number(b.run);
  let previous: Row | undefined;
  for (let size = FIRST_PAGE; ; size = PAGE) {
    const page: Row[] = [];
    let last: Row | undefined;
    const prune = (): void => {
      page.sort(order).splice(size);
      last = page[size - 1];
    };
    for await (const row of read()) {
      if ((previous && order(row, previous) <= 0) || (last && order(row, last) > 0)) continue;
      if (page.push(row) >= 1.25 * size) prune();
    }
    prune();
    yield* page;
    if (!last) return;
    previous = last;
  }
}

/** Where an object may still be. */
class Prospects {
  private constructor(
    private readonly folder: ResultFolder,
    private readonly sought: Sought,
    private readonly table: Table,
    /** By condition: how many are not yet found, and the first run with one. Null if not counted. */
    private readonly counts: Map<unknown, { left: number; firstRun: number }> | null,
  ) {}

  static async of(folder: ResultFolder, sought: Sought): Promise<Prospects> {
    const table = sought.apgcode.startsWith("yl") ? "growth" : "census";
    const counts = new Map<unknown, { left: number; firstRun: number }>();
    for await (const { condition, apgcode, count, first_run: first } of folder.rows(table)) {
      if (apgcode !== sought.apgcode) continue;
      const { left, firstRun } = counts.get(condition) ?? { left: 0, firstRun: Infinity };
      counts.set(condition, {
        left: left + Number(count),
        firstRun: Math.min(firstRun, Number(first)),
      });
    }
    return new Prospects(folder, sought, table, folder.has(table) ? counts : null);
  }

  mayHold({ run, condition, outcome }: Row): boolean {
    if (outcome === "unsettled" || outcome === "extinct") return false;
    if ((outcome === "growing") !== (this.table === "growth")) return false;
    const count = this.counts?.get(condition);
    return !this.counts || (count !== undefined && count.left > 0 && Number(run) >= count.firstRun);
  }

  holds({ run, condition }: Row): boolean {
    const { plan } = this.folder;
    const { sought } = this;
    if (!canBeFound(sought, settingOf(plan.conditions[Number(condition) - 1]!).rule)) return false;
    const result = resultOf(replayOfRun(plan, Number(run)), true);
    if (!leaves(result, sought)) return false;
    const count = this.counts?.get(condition);
    if (count) count.left -= result.census?.get(sought.apgcode) ?? 1;
    return true;
  }
}
