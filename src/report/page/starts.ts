// How a reader gets a run's start out of the page: as RLE, which needs nothing else, or by a command,
// which needs the folder.

import { cellsOf } from "../../core/cells.js";
import { typedPath } from "../../core/support/paths.js";
import { isRandom } from "../../experiment/chances.js";
import { replayOfRun } from "../../experiment/replay.js";
import { drawOf } from "../../experiment/runs.js";
import { kindOf } from "../../experiment/starts.js";
import { writeRle } from "../../formats/write-rle.js";
import { type Content, downloadLink, html, type Markup } from "../markup.js";
import { withoutFolders } from "../study/design.js";
import type { RunNumber } from "../study/replayer.js";

/** Longer text is only offered as a download. */
const LONGEST_TO_COPY = 8000;

/** The name that replays a run's start. */
export function startName({ group: { planned, folder }, run }: RunNumber): string {
  const draw = drawOf(folder.plan, planned, run);
  return withoutFolders(kindOf(planned).name(planned.start, folder.plan.patterns, draw));
}

export function showCommand({ group, run }: RunNumber, flags = "--play"): Markup {
  const words = ["lifelab show", typedPath(group.folder.path), `--run ${run} ${flags}`];
  return html`<code class="command">${words.map((word, i) => html`${i > 0 && " "}<span>${word}</span>`)}</code>`;
}

/** Embeds the RLE of starts for as long as there is room, and after that gives the command instead. */
export class RleEmbedder {
  /** `room` is in characters of the page. */
  constructor(private room: number) {}

  /** The start, folded under `summary`. */
  folded(run: RunNumber, summary: Content = "RLE of its start, for Golly"): Markup {
    const body =
      this.embed(run) ??
      html`<small>Too long to hold here. This writes it:</small>${showCommand(run, "--format rle")}`;
    return html`<details class="rle"><summary>${summary}</summary><div>${body}</div></details>`;
  }

  private embed({ group, run }: RunNumber): Markup | null {
    const [{ planned }, { plan }] = [group, group.folder];
    // A soup may fill a grid of 268 million cells, so its size is checked before it is made.
    if (kindOf(planned).mostCells(planned.start, plan.patterns) > 2 * this.room) return null;
    const replay = replayOfRun(plan, run);
    const text = writeRle({
      ...replay,
      name: startName({ group, run }),
      cells: cellsOf(replay.start),
    });
    const random =
      isRandom(planned) &&
      html`<small>Golly makes no random updates, so it will go another way.</small>`;
    const embedded = html`${text.length <= LONGEST_TO_COPY && html`<pre>${text}</pre>`}${downloadLink(`run-${run}.rle`, "text/plain", text)}${random}`;
    if (embedded.text.length > this.room) return null;
    this.room -= embedded.text.length;
    return embedded;
  }
}
