import type { Bitmap } from "../cells.js";

/** A bitmap that is drawn afresh for each member, so that a run allocates nothing. */
export type Canvas = { -readonly [key in keyof Bitmap]: Bitmap[key] };

/** The members of one family, by their numbers from 0. */
export interface Members {
  /** The bitmap is valid until the next call. The caller sets its `left` and `top`. */
  at(index: number): Canvas;
}
