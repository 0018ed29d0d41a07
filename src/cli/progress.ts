import { grouped } from "../core/support/messages.js";
import type { Progress } from "../run/run.js";
import { Ticker } from "./ticker.js";

export interface ProgressDisplay {
  update(progress: Progress): void;
  stop(): void;
}

/** How far an experiment is, and how long the rest will take. */
export function progressDisplay(quiet: boolean): ProgressDisplay {
  if (quiet) return { update: () => {}, stop: () => {} };
  const ticker = new Ticker();
  let first: Progress | undefined;
  let started = 0;
  let isStarting = true;
  // Checking a large folder, or watching another machine's lock, comes before the first report.
  const opened = performance.now();
  const waitText = (): string =>
    `Checking the folders: ${durationText((performance.now() - opened) / 1000)} so far`;
  const waiting = setInterval(() => ticker.tick(waitText), 250).unref();
  return {
    update(progress) {
      clearInterval(waiting);
      // Rates count from the first finished work, since starting up says nothing of them.
      if (!first || (isStarting && progress.done > first.done)) {
        isStarting = !first;
        first = progress;
        started = performance.now();
      }
      const seconds = (performance.now() - started) / 1000;
      ticker.tick(() => progressText(progress, first!, seconds), shareOf(progress));
    },
    stop() {
      clearInterval(waiting);
      ticker.stop();
    },
  };
}

/** "45 s", "12 min 5 s", "3 h 20 min", "2 d 4 h". */
export function durationText(seconds: number): string {
  if (seconds < 10) return `${seconds.toFixed(1)} s`;
  const whole = Math.round(seconds);
  if (whole < 60) return `${whole} s`;
  const minutes = Math.floor(whole / 60);
  if (minutes < 60) return `${minutes} min ${whole % 60} s`;
  const hours = Math.floor(minutes / 60);
  return hours < 24
    ? `${hours} h ${minutes % 60} min`
    : `${Math.floor(hours / 24)} d ${hours % 24} h`;
}

function shareOf({ done, total, fraction }: Progress): number {
  return Math.min(1, fraction ?? (total > 0 ? done / total : 1));
}

/** Rates count from `first`, which was `seconds` ago, so they leave out resumed runs. */
export function progressText(now: Progress, first: Progress, seconds: number): string {
  const { done, total, generation, flip } = now;
  const share = shareOf(now);
  const gained = share - shareOf(first);
  const rate = (done - first.done) / seconds;
  const parts = [`${Math.floor(100 * share)}%`, `${grouped(done)} of ${grouped(total)} runs`];
  if (flip !== undefined) parts.push(`flip ${grouped(flip)}`);
  else if (generation !== undefined) parts.push(`generation ${grouped(generation)}`);
  else if (rate >= 100) parts.push(`${grouped(Math.round(rate))} runs/s`);
  else if (rate > 0) parts.push(`${Number(rate.toPrecision(2))} runs/s`);
  if (gained > 0) parts.push(`${durationText((seconds * (1 - share)) / gained)} left`);
  return parts.join(", ");
}
