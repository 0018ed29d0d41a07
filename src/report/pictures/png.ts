import { encode } from "fast-png";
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
