// The part of gifenc that is used here; it ships no types.
declare module "gifenc" {
  interface FrameOptions {
    palette?: readonly (readonly number[])[];
    colorDepth?: number;
    /** Milliseconds. */
    delay?: number;
  }
  interface Encoder {
    writeFrame(pixels: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
  }
  const gifenc: { GIFEncoder(): Encoder };
  export default gifenc;
}
