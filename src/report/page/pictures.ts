// Cells as pictures on the page: small shapes as SVG with grid lines, and large ones as PNG.
import { boundsOf, forEachCellIn, type LiveCells, type Rectangle } from "../../core/cells.js";
import { replayOfRun } from "../../experiment/replay.js";
import { html, type Markup } from "../markup.js";
import { encodePng } from "../pictures/encode.js";
import { ownPalette } from "../pictures/palette.js";
import { pictureSize, rasterize, scaleToFit } from "../pictures/raster.js";
import { grow, longerSide, resized } from "../pictures/rectangle.js";
import { viewOf } from "../pictures/view.js";
import { generationOf, type Moment, populationAt, type Replayer } from "../study/replayer.js";
import { counted, exact } from "../wording.js";

const SIDE = 256;
/** The longest side, in cells, at which grid lines can still be seen. */
const LARGEST_GRID = 32;

export const TOO_LARGE = html`<div class="missing">Too large a run to replay here. Use the command below.</div>`;

/** Shapes up to `leastSide` share one scale, so that their sizes can be compared. */
export function shapeDrawing(cells: LiveCells, label: string, leastSide = 9): Markup {
  const bounds = grow(boundsOf(cells), 1);
  const side = Math.max(leastSide, longerSide(bounds));
  return drawing(cells, resized(bounds, side, side), label);
}

/** The dying cells of a Generations rule are drawn faint. */
function drawing(cells: LiveCells, area: Rectangle, label: string): Markup {
  const { width, height } = area;
  const paths = { live: "", dying: "", grid: "" };
  forEachCellIn(cells, area, (x, y, state) => {
    paths[state === 1 ? "live" : "dying"] += `M${x} ${y}h1v1h-1z`;
  });
  if (longerSide(area) <= LARGEST_GRID) {
    for (let x = 0; x <= width; x++) paths.grid += `M${x} 0v${height}`;
    for (let y = 0; y <= height; y++) paths.grid += `M0 ${y}h${width}`;
  }
  const layers = Object.entries(paths).map(
    ([name, path]) => path && html`<path class="${name}" d="${path}"/>`,
  );
  return html`<svg class="cells" role="img" aria-label="${label}" viewBox="0 0 ${width} ${height}">${layers}</svg>`;
}

/** A captioned picture of each moment. */
export async function picturesOf(
  replayer: Replayer,
  moments: readonly Moment[],
): Promise<Markup[]> {
  const states = await replayer.cells(moments);
  return moments.map((moment, index) => {
    const [title, cells] = [`Generation ${exact(generationOf(moment))}`, states[index]];
    const [image, extent] = cells ? imageOf(moment, cells, title) : [TOO_LARGE, null];
    return html`<figure>${image}<figcaption>${title}: ${counted(populationAt(moment), "cell")}${extent && html`<small>${extent}</small>`}</figcaption></figure>`;
  });
}

function imageOf(
  { run }: Moment,
  cells: LiveCells,
  title: string,
): [image: Markup, extent: string] {
  const replay = replayOfRun(run.group.folder.plan, run.run);
  const view = viewOf(replay, [cells], { margin: 1, whole: false });
  const side = Math.max(longerSide(view.area), 12);
  const area = replay.grid.kind === "plane" ? resized(view.area, side, side) : view.area;
  const extent = `${area.width}×${area.height} view${view.shipsLeftOut > 0 ? ", ships left out" : ""}`;
  const isDrawn = longerSide(area) <= LARGEST_GRID && !ownPalette(replay.rule);
  if (isDrawn) return [drawing(cells, area, title), extent];
  const scale = scaleToFit(area, SIDE, 2 * SIDE);
  const { width, height } = pictureSize(area, scale);
  const png = Buffer.from(encodePng(rasterize(cells, replay.rule, area, scale))).toString("base64");
  return [
    html`<img alt="${title}" width="${width}" height="${height}" src="data:image/png;base64,${png}">`,
    extent,
  ];
}
