// How a reader gets a run's start out of the page: as RLE for Golly, which needs nothing else, or
// by a command, which needs the folder.

import { cellsOf } from "../../core/cells.js";
import { typedPath } from "../../core/support/shell.js";
import type { Plan } from "../../experiment/plan.js";
import { replayOfRun } from "../../experiment/replay.js";
import { conditionIndexOf, drawOf, settingOf } from "../../experiment/runs.js";
import { kindOf } from "../../experiment/starts.js";
import { writeRle } from "../../formats/write-rle.js";
import { type Content, html, type Markup } from "../markup.js";

/** Longer text is only for downloading: nobody wants to select it. */
const LONGEST_TO_COPY = 8000;

/** A run's start by the name that replays it, without making it. */
export function startName(plan: Plan, run: number): string {
  const condition = plan.conditions[conditionIndexOf(plan, run)]!;
  return kindOf(condition).name(condition.start, plan.patterns, drawOf(plan, condition, run));
}

export class Takeaways {
  /** `room` is in characters of the page. */
  constructor(
    private readonly plan: Plan,
    private readonly dir: string,
    private room: number,
  ) {}

  /** As it would be typed where the report was made. */
  command(run: number, flags = "--play"): Markup {
    const words = ["lifelab show", typedPath(this.dir), `--run ${run} ${flags}`];
    return html`<code class="command">${words.map((word, i) => html`${i > 0 && " "}<span>${word}</span>`)}</code>`;
  }

  /** Folded under `summary`. Once the room is used up, the command that writes it takes its place. */
  rle(run: number, summary: Content = "RLE of its start, for Golly"): Markup {
    const body =
      this.offer(run) ??
      html`<small>Too long to hold here. This writes it:</small>${this.command(run, "--format rle")}`;
    return html`<details class="rle"><summary>${summary}</summary>${body}</details>`;
  }

  private offer(run: number): Markup | null {
    const condition = this.plan.conditions[conditionIndexOf(this.plan, run)]!;
    // A soup may fill a grid of 268 million cells, so a start is judged before it is made.
    if (kindOf(condition).mostCells(condition.start, this.plan.patterns) > 2 * this.room)
      return null;
    const replay = replayOfRun(this.plan, run);
    const text = writeRle({ ...replay, cells: cellsOf(replay.start) });
    const link = `data:text/plain;base64,${Buffer.from(text).toString("base64")}`;
    const random =
      settingOf(condition).chances &&
      html`<small>Golly makes no random updates, so it will go another way.</small>`;
    const offer = html`${text.length <= LONGEST_TO_COPY && html`<pre>${text}</pre>`}<a download="run-${run}.rle" href="${link}">Download run-${run}.rle</a>${random ?? null}`;
    if (offer.text.length > this.room) return null;
    this.room -= offer.text.length;
    return offer;
  }
}
