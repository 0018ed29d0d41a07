import { boundsOf, exactPopulationOf, type LiveCells, type Rectangle } from "../../core/cells.js";
import type { Replay } from "../../experiment/replay.js";
import { Focuser } from "./focus.js";
import type { Size } from "./raster.js";
import { contains, grow, resized } from "./rectangle.js";
import { type Zoom, zoomToFit } from "./screen.js";

export interface Shot {
  readonly area: Rectangle;
  readonly zoom: Zoom;
}

/** Telling ships from the rest costs more than a frame does, so it is done only this often. */
const FRAMES_BETWEEN_LOOKS = 8;

/** Chooses the area that a terminal shows. It moves only when the pattern would leave the screen. */
export class Camera {
  readonly #replay: Replay;
  readonly #focuser: Focuser | null;
  #screen: Size = { width: 0, height: 0 };
  #shot: Shot | null = null;
  #frames = 0;

  constructor(replay: Replay, whole: boolean) {
    this.#replay = replay;
    this.#focuser = whole || replay.grid.kind !== "plane" ? null : new Focuser(replay.rule);
  }

  aim(cells: LiveCells, screen: Size): Shot {
    const { grid } = this.#replay;
    if (grid.kind !== "plane") {
      const area = { left: 0, top: 0, width: grid.width, height: grid.height };
      return { area, zoom: zoomToFit(area, screen) };
    }
    if (screen.width !== this.#screen.width || screen.height !== this.#screen.height) {
      this.#screen = screen;
      this.#shot = null;
    }
    const due = this.#frames++ % FRAMES_BETWEEN_LOOKS === 0 && exactPopulationOf(cells) > 0;
    if (this.#shot && !due) return this.#shot;
    const subject = this.#focuser?.focus(cells).view ?? boundsOf(cells);
    if (this.#shot && this.#suits(this.#shot, subject)) return this.#shot;
    // A margin, so that a growing pattern does not move the camera each time.
    const zoom = zoomToFit(grow(subject, 2), screen);
    this.#shot = { area: resized(subject, zoom.capacity.width, zoom.capacity.height), zoom };
    return this.#shot;
  }

  #suits({ area, zoom }: Shot, subject: Rectangle): boolean {
    const doubled = { width: 2 * subject.width, height: 2 * subject.height };
    const needlesslyFar = zoomToFit(doubled, this.#screen).capacity.width < zoom.capacity.width;
    return contains(area, subject) && !needlesslyFar;
  }
}
