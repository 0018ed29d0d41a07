// Progress on standard error: one line that is redrawn on a terminal, or occasional lines in a log.
import prettyMilliseconds from "pretty-ms";
import { grouped } from "../core/support/messages.js";
import { listenToProgress } from "../core/support/progress.js";
import type { Progress } from "../run/run.js";
import type { ResultFolder } from "../store/index.js";
import { clearStatus, inform, showStatus } from "./terminal.js";

/** In milliseconds: the delay before the first line, and the pause between later ones. */
const ON_TERMINAL = { delay: 500, pause: 100, longestPause: 100 };
const IN_LOG = { delay: 3000, pause: 3000, longestPause: 300_000 };
const ROWS_PER_UPDATE = 1024;

/** "0.3s", "12m 5s", "3h 20m". */
export function durationText(seconds: number): string {
  if (seconds < 1) return `${seconds.toFixed(1)}s`;
  return prettyMilliseconds(1000 * seconds, {
    unitCount: 2,
    secondsDecimalDigits: seconds < 10 ? 1 : 0,
  });
}

/** Shows a line whenever one is due. Code that blocks the timer must call `update` itself. */
class ProgressLine {
  private readonly onTerminal = process.stderr.isTTY && process.env.TERM !== "dumb";
  private readonly timing = this.onTerminal ? ON_TERMINAL : IN_LOG;
  private readonly started = performance.now();
  private readonly timer = setInterval(() => this.update(), ON_TERMINAL.pause).unref();
  private pause = this.timing.pause;
  private due = this.started + this.timing.delay;

  /** `describe` is given the time since the start. A `share` from 0 to 1 adds a bar. */
  constructor(private readonly describe: (elapsed: string) => { text: string; share?: number }) {}

  update(): void {
    const now = performance.now();
    if (now < this.due) return;
    const { text, share } = this.describe(durationText((now - this.started) / 1000));
    if (this.onTerminal) showStatus(barOf(share) + text);
    else inform(text);
    this.pause = Math.min(this.pause * 1.25, this.timing.longestPause);
    this.due = now + this.pause;
  }

  stop(): void {
    clearInterval(this.timer);
    this.due = Infinity;
    clearStatus();
  }
}

/** The bar leaves 70 columns for the text. */
function barOf(share: number | undefined): string {
  const width = Math.min(30, (process.stderr.columns || 80) - 70);
  if (share === undefined || width <= 0) return "";
  return `${"█".repeat(Math.floor(share * width)).padEnd(width, "░")} `;
}

/** Runs `work`. If it takes a while, shows `task` and how far it has come. */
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

/** The progress of any work but an experiment: the generation reached, or the share of rows read. */
export class Activity {
  private readonly stopListening: () => void;
  private detail: (() => string) | null = null;
  private readonly line = new ProgressLine((elapsed) => ({
    text: `${this.task}: ${this.detail ? `${this.detail()}, ` : ""}${elapsed} so far`,
  }));

  constructor(private task: string) {
    this.stopListening = listenToProgress((stage, generation) => {
      this.detail = () =>
        `${stage === "census" ? "census of " : ""}generation ${grouped(generation)}`;
      this.line.update();
    });
  }

  begin(task: string): void {
    this.task = task;
    this.detail = null;
    this.line.update();
  }

  /** Returns a copy of the folder that shows progress while its tables are read. */
  watch(folder: ResultFolder): ResultFolder {
    return {
      ...folder,
      rows: (table) => this.countRows(folder.rows(table), table, folder.count(table)),
    };
  }

  stop(): void {
    this.stopListening();
    this.line.stop();
  }

  /** An async generator would be shorter, but would add a promise or two to every row. */
  private countRows<T>(rows: AsyncIterable<T>, table: string, total: number): AsyncIterable<T> {
    return {
      [Symbol.asyncIterator]: () => {
        const iterator = rows[Symbol.asyncIterator]();
        let read = 0;
        const detail = (): string =>
          `${Math.floor((100 * read) / total)}% of the ${grouped(total)} rows of ${table}.csv`;
        return {
          next: () => {
            this.detail = read < total ? detail : null;
            if (read++ % ROWS_PER_UPDATE === 0) this.line.update();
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
}

export interface ProgressDisplay {
  update(progress: Progress): void;
  stop(): void;
}

/** The progress of an experiment, with an estimate of the time left. */
export function progressDisplay(quiet: boolean): ProgressDisplay {
  if (quiet) return { update: () => {}, stop: () => {} };
  let latest: Progress | undefined;
  let baseline: { progress: Progress; time: number } | undefined;
  let isStarting = true;
  const line = new ProgressLine((elapsed) => {
    // Checking a large folder, or waiting for another machine's lock, precedes the first update.
    if (!latest || !baseline) return { text: `Checking the folders: ${elapsed} so far` };
    const seconds = (performance.now() - baseline.time) / 1000;
    return { text: progressText(latest, baseline.progress, seconds), share: shareOf(latest) };
  });
  return {
    update(progress) {
      // Rates are measured from the first finished run, so that they leave out start-up time.
      if (!baseline || (isStarting && progress.done > baseline.progress.done)) {
        isStarting = !baseline;
        baseline = { progress, time: performance.now() };
      }
      latest = progress;
      line.update();
    },
    stop: () => line.stop(),
  };
}

function shareOf({ done, total, fraction }: Progress): number {
  return Math.min(1, fraction ?? (total > 0 ? done / total : 1));
}

/** Rates are measured from `baseline`, which was `seconds` ago. */
export function progressText(now: Progress, baseline: Progress, seconds: number): string {
  const { done, total, generation, flip } = now;
  const share = shareOf(now);
  const gained = share - shareOf(baseline);
  const rate = (done - baseline.done) / seconds;
  const parts = [`${Math.floor(100 * share)}%`, `${grouped(done)} of ${grouped(total)} runs`];
  if (flip !== undefined) parts.push(`flip ${grouped(flip)}`);
  else if (generation !== undefined) parts.push(`generation ${grouped(generation)}`);
  else if (rate >= 100) parts.push(`${grouped(Math.round(rate))} runs/s`);
  else if (rate > 0) parts.push(`${Number(rate.toPrecision(2))} runs/s`);
  if (gained > 0) parts.push(`${durationText((seconds * (1 - share)) / gained)} left`);
  return parts.join(", ");
}
