import type { Rectangle } from "../../core/cells.js";
import { InputError } from "../../core/support/input-error.js";
import { counted } from "../../core/support/messages.js";
import type { Replay } from "../../experiment/replay.js";
import { encodeGif, encodePng } from "../../report/pictures/encode.js";
import {
  type Film,
  frameCount,
  framesOf,
  liveCellsAt,
  naturalEnd,
  thinned,
} from "../../report/pictures/film.js";
import {
  pictureSize,
  type Raster,
  rasterize,
  type Scale,
  scaleToFit,
} from "../../report/pictures/raster.js";
import { type Framing, type View, viewOf } from "../../report/pictures/view.js";
import { inform, warn } from "../terminal.js";
import { DEFAULT_TICK, type ShowFlags } from "./options.js";
import { generationOf } from "./subject.js";

/** In pixels: the preferred length of a picture's longer side, and its maximum by default. */
const SIDES = { png: [800, 4096], gif: [480, 1024] } as const;
/** Few viewers can open a larger picture. */
const LONGEST_SIDE = 32_767;
const MOST_PIXELS = 2 ** 26;
/** The limits on a whole animation, with `--step` and without it. */
const FILM_LIMIT = { frames: 20_000, pixels: 2 ** 32 };
const FILM_DEFAULT = { frames: 2100, pixels: 2 ** 29 };
/** The view of a film is chosen from this many of its frames. */
const FRAMES_SAMPLED = 100;
/** Browsers play a faster GIF at a tenth of a second a frame. */
const SHORTEST_GIF_TICK = 20;

export function pngOf(replay: Replay, flags: ShowFlags): Uint8Array {
  const state = liveCellsAt(replay, generationOf(replay, flags.generation ?? 0));
  const view = viewOf(replay, [state], framingOf(flags, 1));
  const scale = chooseScale(view.area, "png", flags);
  explain(view, scale);
  return encodePng(rasterize(state, replay.rule, view.area, scale));
}

export function gifOf(replay: Replay, flags: ShowFlags): Uint8Array {
  const span = spanOf(replay, flags);
  const samples =
    replay.grid.kind === "plane" ? framesOf(replay, thinned(span, FRAMES_SAMPLED)) : [];
  const view = viewOf(replay, samples, framingOf(flags, 3));
  const scale = chooseScale(view.area, "gif", flags);
  const { width, height } = pictureSize(view.area, scale);
  const film = chooseFilm(span, width * height, flags.step);
  explain(view, scale);
  const pace = film.step > 1 ? `, ${film.step} to a frame` : "";
  inform(`The animation shows generations ${film.first} to ${film.last}${pace}.`);
  function* rasters(): Generator<Raster> {
    for (const cells of framesOf(replay, film))
      yield rasterize(cells, replay.rule, view.area, scale);
  }
  return encodeGif(rasters(), delayOf(flags.tick ?? DEFAULT_TICK));
}

function framingOf({ margin, whole }: ShowFlags, defaultMargin: number): Framing {
  return { margin: margin ?? defaultMargin, whole: whole ?? false };
}

function chooseScale(area: Rectangle, format: keyof typeof SIDES, flags: ShowFlags): Scale {
  const pixelsPerCell = flags["cell-size"];
  const [preferred, longest] = SIDES[format];
  if (pixelsPerCell === undefined) return scaleToFit(area, preferred, longest);
  const scale = { pixelsPerCell, cellsPerPixel: 1 };
  const { width, height } = pictureSize(area, scale);
  if (Math.max(width, height) <= LONGEST_SIDE && width * height <= MOST_PIXELS) return scale;
  const fits = Math.floor(
    Math.min(
      LONGEST_SIDE / Math.max(area.width, area.height),
      Math.sqrt(MOST_PIXELS / (area.width * area.height)),
    ),
  );
  throw new InputError(
    `a picture of ${width}x${height} pixels is too large to make. ` +
      `${fits > 0 ? `Use --cell-size ${fits} or less, or drop it` : "Drop --cell-size"} to have the pattern fitted.`,
  );
}

function explain({ shipsLeftOut }: View, { cellsPerPixel }: Scale): void {
  if (shipsLeftOut > 0) {
    inform(
      `Out of view: ${counted(shipsLeftOut, "escaping spaceship")}. --whole shows every cell.`,
    );
  }
  if (cellsPerPixel > 1)
    inform(`To fit, a pixel stands for ${cellsPerPixel}x${cellsPerPixel} cells.`);
}

function spanOf(replay: Replay, flags: ShowFlags): Omit<Film, "step"> {
  const { from: first = 0, generation } = flags;
  const last = generation === undefined ? null : generationOf(replay, generation);
  // A pattern that is settled from the start is shown for a few whole periods.
  if (last === null || (generation === "final" && last === 0)) {
    return { first, last: naturalEnd(replay, first) };
  }
  if (last >= first) return { first, last };
  throw new InputError(`the animation would end at generation ${last}, before --from ${first}.`);
}

function chooseFilm(span: Omit<Film, "step">, pixels: number, step: number | undefined): Film {
  const allowed = step === undefined ? FILM_DEFAULT : FILM_LIMIT;
  const finest = thinned(span, Math.min(allowed.frames, Math.floor(allowed.pixels / pixels)));
  if (step === undefined) return finest;
  const film = { ...span, step };
  if (step >= finest.step) return film;
  throw new InputError(
    `an animation of ${frameCount(film)} frames of this size is too large to make. ` +
      `Use --step ${finest.step} or more, or fewer generations.`,
  );
}

function delayOf(tick: number): number {
  const delay = Math.max(SHORTEST_GIF_TICK, Math.round(tick / 10) * 10);
  if (delay !== tick) {
    warn(`a GIF's tick is a multiple of 10 ms from ${SHORTEST_GIF_TICK} up, so it is ${delay} ms.`);
  }
  return delay;
}
