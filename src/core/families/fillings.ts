import { wordsPerRow } from "../cells.js";
import type { Size } from "../notation/parse-grid.js";
import type { Canvas, Members } from "./family.js";

const WORD = 2 ** 32;

/** Every state of a frame. Cell (x, y) of a member is bit y * width + x of its number. */
export class Fillings implements Members {
  private readonly canvas: Canvas;
  private readonly rowValues: number;

  constructor({ width, height }: Size) {
    const words = new Int32Array(wordsPerRow(width) * height);
    this.canvas = { left: 0, top: 0, width, height, words };
    this.rowValues = 2 ** width;
  }

  at(index: number): Canvas {
    const { canvas, rowValues } = this;
    // A number may have more bits than the shift operators take.
    for (let rest = index, i = 0; i < canvas.words.length; ) {
      const above = Math.floor(rest / rowValues);
      const row = rest - above * rowValues;
      canvas.words[i++] = row;
      if (rowValues > WORD) canvas.words[i++] = row / WORD;
      rest = above;
    }
    return canvas;
  }
}
