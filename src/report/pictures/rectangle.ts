import type { Rectangle } from "../../core/cells.js";

export function grow({ left, top, width, height }: Rectangle, by: number): Rectangle {
  return { left: left - by, top: top - by, width: width + 2 * by, height: height + 2 * by };
}

export function union(a: Rectangle | null, b: Rectangle): Rectangle {
  if (a === null) return b;
  const [left, top] = [Math.min(a.left, b.left), Math.min(a.top, b.top)];
  return {
    left,
    top,
    width: Math.max(a.left + a.width, b.left + b.width) - left,
    height: Math.max(a.top + a.height, b.top + b.height) - top,
  };
}

export function contains(outer: Rectangle, inner: Rectangle): boolean {
  const both = union(outer, inner);
  return both.width === outer.width && both.height === outer.height;
}

export function longerSide({ width, height }: Pick<Rectangle, "width" | "height">): number {
  return Math.max(width, height);
}

/** A rectangle of the given size with the same centre. */
export function resized(around: Rectangle, width: number, height: number): Rectangle {
  return {
    left: around.left + Math.floor((around.width - width) / 2),
    top: around.top + Math.floor((around.height - height) / 2),
    width,
    height,
  };
}
