import { yieldToEventLoop } from "../../core/support/progress.js";

/** A batch is sized to take this long, and is filled for no longer. */
export const BATCH_MS = 20;
/** A source that is waiting for its next item cannot close until it has one, which may be never. */
const CLOSING_MS = 250;

export interface BatchReceiver<Item, Entry> {
  /** Called before the next item is read, so the source may reuse an item's storage. */
  entryOf(item: Item): Entry | Promise<Entry>;
  /** Takes a batch. Reading pauses until `resume` if it returns false. */
  onBatch(batch: Entry[]): boolean;
  /** Called after the last batch, with what the source or `entryOf` threw, if anything. */
  onEnd(failure?: { readonly error: unknown }): void;
}

/**
 * Reads a source in the background, in batches. A batch is passed on when it is full, and also as
 * soon as the source has to wait, since it may be waiting for the results of that batch.
 */
export class BatchReader<Item, Entry> {
  /** The number of items in a full batch. */
  size = 1;
  private readonly iterator: Iterator<Item> | AsyncIterator<Item>;
  private batch: Entry[] = [];
  private whenIdle: NodeJS.Immediate | undefined;
  private isPaused = false;
  private wake: (() => void) | undefined;
  private isClosed = false;
  private isExhausted = false;

  constructor(
    source: Iterable<Item> | AsyncIterable<Item>,
    private readonly receiver: BatchReceiver<Item, Entry>,
  ) {
    this.iterator =
      Symbol.asyncIterator in source ? source[Symbol.asyncIterator]() : source[Symbol.iterator]();
    this.read().then(
      () => this.end(),
      (error: unknown) => this.end({ error }),
    );
  }

  resume(): void {
    this.isPaused = false;
    this.wake?.();
  }

  /** Stops reading, and closes the source unless it has ended. */
  async close(): Promise<void> {
    this.isClosed = true;
    if (this.isExhausted) return;
    let timer: NodeJS.Timeout | undefined;
    const timeout = new Promise((resolve) => {
      timer = setTimeout(resolve, CLOSING_MS);
    });
    try {
      await Promise.race([this.iterator.return?.(), timeout]);
    } finally {
      clearTimeout(timer);
    }
  }

  private async read(): Promise<void> {
    let lastPause = performance.now();
    while (!this.isClosed) {
      const { done, value } = await this.iterator.next();
      this.isExhausted = Boolean(done);
      if (done || this.isClosed) return;
      const entry = await this.receiver.entryOf(value);
      if (this.batch.push(entry) >= this.size) this.passOn();
      else this.whenIdle ??= setImmediate(() => this.passOn());

      // A source that computes for long would otherwise keep results and signals from arriving.
      if (performance.now() - lastPause > BATCH_MS) await yieldToEventLoop();
      else if (!this.isPaused) continue;
      if (this.isPaused) {
        await new Promise<void>((resolve) => {
          this.wake = resolve;
        });
      }
      lastPause = performance.now();
    }
  }

  private passOn(): void {
    const { batch } = this;
    clearImmediate(this.whenIdle);
    [this.batch, this.whenIdle] = [[], undefined];
    if (batch.length > 0 && !this.isClosed) this.isPaused = !this.receiver.onBatch(batch);
  }

  private end(failure?: { readonly error: unknown }): void {
    this.passOn();
    this.receiver.onEnd(failure);
  }
}
