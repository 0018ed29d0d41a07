// The progress of commands that work on this thread. Computations tell theirs through `pulse`, and
// work on a result folder shows in the rows that it reads.
import { grouped } from "../core/support/messages.js";
import { listenToProgress } from "../core/support/progress.js";
import type { ResultFolder } from "../store/folder.js";
import { durationText } from "./progress.js";
import { Ticker } from "./ticker.js";

const TICK_MS = 100;
const ROWS_PER_TICK = 1024;

/** Runs `work`, and shows `task` and how far it is if that takes a while. */
export async function showingProgress<T>(
  task: string,
  work: (activity: Activity) => T | Promise<T>,
): Promise<T> {
  const activity = new Activity(task);
  try {
    return await work(activity);
  } finally {
    activity.stop();
  }
}

export class Activity {
  private readonly ticker = new Ticker();
  private readonly started = performance.now();
  private readonly timer = setInterval(() => this.tick(), TICK_MS).unref();
  private detail: (() => string) | null = null;

  constructor(private task: string) {
    listenToProgress((stage, generation) => {
      this.detail = () =>
        `${stage === "census" ? "census of " : ""}generation ${grouped(generation)}`;
      this.tick();
    });
  }

  begin(task: string): void {
    this.task = task;
    this.detail = null;
    this.tick();
  }

  /** The same folder, whose tables show how far they have been read. */
  watch(folder: ResultFolder): ResultFolder {
    return {
      ...folder,
      rows: (table) => this.counted(folder.rows(table), table, folder.count(table)),
    };
  }

  stop(): void {
    listenToProgress(null);
    clearInterval(this.timer);
    this.ticker.stop();
  }

  /** Not a generator, which would add a promise or two to every row. */
  private counted<T>(rows: AsyncIterable<T>, table: string, total: number): AsyncIterable<T> {
    return {
      [Symbol.asyncIterator]: () => {
        const iterator = rows[Symbol.asyncIterator]();
        let read = 0;
        const detail = (): string =>
          `${Math.floor((100 * read) / total)}% of the ${grouped(total)} rows of ${table}.csv`;
        return {
          next: () => {
            this.detail = read < total ? detail : null;
            if (read++ % ROWS_PER_TICK === 0) this.tick();
            return iterator.next();
          },
          return: async () => {
            this.detail = null;
            return (await iterator.return?.()) ?? { done: true, value: undefined };
          },
        };
      },
    };
  }

  private tick(): void {
    this.ticker.tick(() => {
      const elapsed = durationText((performance.now() - this.started) / 1000);
      return `${this.task}: ${this.detail ? `${this.detail()}, ` : ""}${elapsed} so far`;
    });
  }
}
