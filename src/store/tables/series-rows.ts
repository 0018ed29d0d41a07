import { generationsOf, type RunResult } from "../../core/verdict.js";
import { COMMA, INTEGER_ROOM, LINE_END, putInteger, RowBuffer } from "./row-buffer.js";

/** The fields that all rows of a run begin with. */
const prefix = new RowBuffer(new ArrayBuffer(2 * INTEGER_ROOM));

/** Writes one run's rows of series.csv. It is the largest table, so bytes are written directly. */
export function writeSeries(
  out: RowBuffer,
  run: number,
  condition: number,
  result: RunResult,
  every: number,
): void {
  prefix.length = 0;
  prefix.number(run);
  prefix.number(condition);
  const last = generationsOf(result.verdict);
  for (let step = 0; step < last + every; step += every) {
    const generation = Math.min(step, last);
    out.reserve(4 * INTEGER_ROOM);
    const { view } = out;
    let at = out.length;
    for (let i = 0; i < prefix.length; i += 4) {
      view.setUint32(at + i, prefix.view.getUint32(i, true), true);
    }
    at = putInteger(view, at + prefix.length, generation);
    view.setUint8(at, COMMA);
    at = putInteger(view, at + 1, result.populations[generation]!);
    view.setUint8(at, LINE_END);
    out.length = at + 1;
    out.rows++;
    out.drainIfFull();
  }
}
