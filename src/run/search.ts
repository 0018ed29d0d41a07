// Finds runs by their rows, and by the objects that they leave. A folder records only the census of
// each condition, so a search for an object replays runs, and uses that census to skip most of them.
import type { RunResult } from "../core/verdict.js";
import type { Table } from "../experiment/columns.js";
import type { Sought } from "../experiment/plan.js";
import { runReference } from "../experiment/replay.js";
import { conditionFields, settingOf } from "../experiment/runs.js";
import type { ResultFolder, Row } from "../store/index.js";
import { canBeFound, leaves } from "../store/tables/keeper.js";
import type { InputOf } from "./pool/jobs.js";
import { mapInOrder } from "./pool/pool.js";

export interface Search {
  readonly tests: readonly ((row: Row) => boolean)[];
  readonly has?: Sought | undefined;
  /** A column of numbers, to sort by from the highest. Empty fields come last. */
  readonly by?: string | undefined;
  readonly top?: number | undefined;
  /** Called after each run that is replayed. */
  readonly onReplay?: (run: number) => void;
}

export async function* findRuns(folder: ResultFolder, search: Search): AsyncGenerator<Row> {
  const { by, has, top = Infinity } = search;
  const candidates = has && (await Candidates.of(folder, has));
  const read = (): AsyncIterable<Row> => passing(folder, search, candidates);
  const rows = by === undefined ? read() : ranked(read, by);
  let found = 0;
  for await (const row of candidates?.confirmed(rows, search.onReplay) ?? rows) {
    yield row;
    if (++found === top) return;
  }
}

async function* passing(
  folder: ResultFolder,
  { tests }: Search,
  candidates?: Candidates,
): AsyncGenerator<Row> {
  const { plan } = folder;
  const hasLambda = plan.extraAxes?.includes("lambda");
  for await (const own of folder.rows("runs")) {
    const row = hasLambda ? { ...conditionFields(plan, Number(own.condition) - 1), ...own } : own;
    if (tests.every((passes) => passes(row)) && (candidates?.includes(row) ?? true)) yield row;
  }
}

/** The sizes of pages, in rows. Few searches read past the first. */
const FIRST_PAGE = 5000;
const PAGE = 1_000_000;

/** Sorts from the highest, with ties in run order. Each page reads all rows again, to bound memory. */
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

/** The runs that may leave an object, as far as the census and the replays so far can tell. */
class Candidates {
  private constructor(
    private readonly folder: ResultFolder,
    private readonly sought: Sought,
    private readonly table: Table,
    /** By condition: how many are still to be found, and the first run with one. Null without a census. */
    private readonly counts: Map<unknown, { left: number; firstRun: number }> | null,
  ) {}

  static async of(folder: ResultFolder, sought: Sought): Promise<Candidates> {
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
    return new Candidates(folder, sought, table, folder.has(table) ? counts : null);
  }

  includes({ run, condition, outcome }: Row): boolean {
    if (outcome === "unsettled" || outcome === "extinct") return false;
    if ((outcome === "growing") !== (this.table === "growth")) return false;
    const count = this.counts?.get(condition);
    return !this.counts || (count !== undefined && Number(run) >= count.firstRun);
  }

  /** Replays the rows' runs on every core, and yields those that leave the object. */
  async *confirmed(rows: AsyncIterable<Row>, onReplay: Search["onReplay"]): AsyncGenerator<Row> {
    const inputOf = ({ run }: Row): InputOf<"replay"> => ({
      run: runReference(this.folder.plan, Number(run)),
      census: true,
    });
    for await (const [row, result] of mapInOrder("replay", this.remaining(rows), inputOf)) {
      onReplay?.(Number(row.run));
      if (!leaves(result, this.sought)) continue;
      yield row;
      this.countFound(row, result);
      if (this.counts?.size === 0) return;
    }
  }

  /** Sorted rows were chosen before any was replayed, so they are checked again. */
  private async *remaining(rows: AsyncIterable<Row>): AsyncGenerator<Row> {
    const { conditions } = this.folder.plan;
    for await (const row of rows) {
      const { rule } = settingOf(conditions[Number(row.condition) - 1]!);
      if (this.includes(row) && canBeFound(this.sought, rule)) yield row;
    }
  }

  private countFound({ condition }: Row, { census }: RunResult): void {
    const count = this.counts?.get(condition);
    if (!count) return;
    count.left -= census?.get(this.sought.apgcode) ?? 1;
    if (count.left <= 0) this.counts!.delete(condition);
  }
}
