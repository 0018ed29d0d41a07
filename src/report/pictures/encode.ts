import { encode } from "fast-png";
import gifenc from "gifenc";
import type { Raster } from "./raster.js";

export function encodePng({ width, height, pixels, palette }: Raster): Uint8Array {
  return encode({
    width,
    height,
    data: pixels,
    depth: 8,
    channels: 1,
    palette: palette.map((colour) => [...colour]),
  });
}

/** An animation that loops for ever, showing each frame for `delay` milliseconds. */
export function encodeGif(frames: Iterable<Raster>, delay: number): Uint8Array {
  const encoder = gifenc.GIFEncoder();
  let first = true;
  for (const { pixels, width, height, palette } of frames) {
    const options = { delay, colorDepth: Math.ceil(Math.log2(palette.length)) };
    encoder.writeFrame(pixels, width, height, first ? { ...options, palette } : options);
    first = false;
  }
  encoder.finish();
  return encoder.bytesView();
}
