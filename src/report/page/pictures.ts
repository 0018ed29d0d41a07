// A generation of a run as a captioned picture.

import { html, type Markup } from "../markup.js";
import { encodePng } from "../pictures/png.js";
import { pictureSize, rasterize, scaleToFit } from "../pictures/raster.js";
import { longerSide, resized } from "../pictures/rectangle.js";
import { viewOf } from "../pictures/view.js";
import type { RunRow } from "../rows.js";
import type { Replayer, Scene } from "../study/replayer.js";
import { counted, figure } from "../wording.js";

const SIDE = 256;

export const TOO_LARGE = html`<div class="missing">Too large a run to replay here. Use the command below.</div>`;

export function startPicture(replayer: Replayer, run: RunRow): Markup {
  return captioned(replayer.start(run), 0, run.initial_population!);
}

export function endPicture(replayer: Replayer, run: RunRow): Markup {
  return captioned(replayer.end(run), run.lifespan ?? run.generations, run.final_population);
}

function captioned(scene: Scene | null, generation: number, population: number): Markup {
  const title = `Generation ${figure(generation)}`;
  const [image, extent] = scene ? imageOf(scene, title) : [TOO_LARGE, null];
  return html`<figure>${image}<figcaption>${title}: ${counted(population, "cell")}${extent && html`<small>${extent}</small>`}</figcaption></figure>`;
}

function imageOf({ replay, state }: Scene, title: string): [image: Markup, extent: string] {
  const view = viewOf(replay, [state], { margin: 1, whole: false });
  const side = Math.max(longerSide(view.area), 12);
  const area = replay.grid.kind === "plane" ? resized(view.area, side, side) : view.area;
  const scale = scaleToFit(area, SIDE, 2 * SIDE);
  const { width, height } = pictureSize(area, scale);
  const png = Buffer.from(encodePng(rasterize(state, replay.rule, area, scale))).toString("base64");
  return [
    html`<img${width < SIDE / 2 && html` class="coarse"`} alt="${title}" width="${width}" height="${height}" src="data:image/png;base64,${png}">`,
    `${area.width}×${area.height} view${view.shipsLeftOut > 0 ? ", ships left out" : ""}`,
  ];
}
