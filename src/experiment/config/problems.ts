import { InputError } from "../../core/support/input-error.js";

// A sweep can repeat one mistake in 100,000 conditions, and nobody reads that far. One place may
// still have many errors that are all worth reading: a glob has one for each file.
const MOST_PLACES = 20;
const MOST_ERRORS = 1000;

/** Gathers errors, so that one attempt shows all that there is to mend, each thing once. */
export class Problems {
  readonly #places = new Set<string>();
  readonly #messages = new Set<string>();

  /** Throws all errors so far if there are too many to go on. */
  add(place: string, cause: string): void {
    this.#places.add(place);
    if (this.#places.size > MOST_PLACES || this.#messages.size === MOST_ERRORS) {
      throw new InputError(`${this.#list()}\nThere are more errors than these.`);
    }
    this.#messages.add(`${place}: ${cause}`);
  }

  addError(place: string, error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    this.add(place, error.message);
  }

  /** What `read` returns, or undefined after noting its input error. */
  attempt<T>(place: string, read: () => T): T | undefined {
    try {
      return read();
    } catch (error) {
      this.addError(place, error);
      return undefined;
    }
  }

  throwIfAny(): void {
    if (this.#messages.size > 0) throw new InputError(this.#list());
  }

  #list(): string {
    return [...this.#messages].sort((a, b) => lineOf(a) - lineOf(b)).join("\n");
  }
}

function lineOf(message: string): number {
  return Number(/^.*?:(\d+):\d+: /.exec(message)?.[1] ?? 0);
}
