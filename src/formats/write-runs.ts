// Writes the body of an RLE file. It works on bytes, because a large grid has a hundred million runs.

const [NEWLINE, ZERO] = [10, 48];
/** One `add` writes up to three runs, each with 16 digits, two letters and a line end. */
const MAX_BYTES_PER_ADD = 64;

const TWO_STATES = ["b", "o"];
/** Golly's letters: A to X are 1 to 24, pA to pX the next 24, and so on. */
const MANY_STATES = Array.from({ length: 256 }, (_, state) => {
  const [high, low] = [Math.floor((state - 1) / 24), (state - 1) % 24];
  if (state === 0) return ".";
  return (
    (high > 0 ? String.fromCharCode("o".charCodeAt(0) + high) : "") + String.fromCharCode(65 + low)
  );
});

export class RunWriter {
  /** The number of bytes written since the last `take`. */
  length = 0;
  private bytes = Buffer.allocUnsafe(4 * MAX_BYTES_PER_ADD);
  private readonly symbols: readonly string[];
  private column = 0;
  /** The end of the last run, which is not yet written because the next cells may extend it. */
  private x = 0;
  private y = 0;
  private count = 0;
  private state = 0;

  constructor(
    hasManyStates: boolean,
    private readonly lineWidth: number,
  ) {
    this.symbols = hasManyStates ? MANY_STATES : TWO_STATES;
  }

  /** Adds `count` live cells from (x, y) rightwards. Calls must come in reading order. */
  add(x: number, y: number, count: number, state: number): void {
    if (x !== this.x || y !== this.y || state !== this.state) {
      this.endRun();
      if (y > this.y) this.put(y - this.y, "$");
      const gap = y > this.y ? x : x - this.x;
      if (gap > 0) this.put(gap, this.symbols[0]!);
      this.y = y;
      this.state = state;
    }
    this.x = x + count;
    this.count += count;
  }

  finish(): void {
    this.endRun();
    this.put(1, "!");
  }

  take(): string {
    const text = this.bytes.toString("latin1", 0, this.length);
    this.length = 0;
    return text;
  }

  private endRun(): void {
    if (this.length + MAX_BYTES_PER_ADD > this.bytes.length) {
      this.bytes = Buffer.concat([this.bytes], 2 * this.bytes.length);
    }
    if (this.count > 0) this.put(this.count, this.symbols[this.state]!);
    this.count = 0;
  }

  private put(count: number, symbol: string): void {
    const { bytes } = this;
    let digits = count > 1 ? 1 : 0;
    for (let next = 10; next <= count; next *= 10) digits++;
    this.column += digits + symbol.length;
    if (this.column > this.lineWidth) {
      bytes[this.length++] = NEWLINE;
      this.column = digits + symbol.length;
    }
    if (digits === 1) bytes[this.length] = ZERO + count;
    else if (digits > 1) bytes.write(String(count), this.length, "latin1");
    this.length += digits;
    for (let i = 0; i < symbol.length; i++) bytes[this.length++] = symbol.charCodeAt(i);
  }
}
