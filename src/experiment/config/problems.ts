import { InputError } from "../../core/support/input-error.js";

// A sweep can repeat one mistake in 100,000 conditions, so the list is cut short. One place may have
// many different errors, as a glob has one for each bad file.
const MAX_PLACES = 20;
const MAX_ERRORS = 1000;

/** Collects a config's errors, without duplicates, so that they can all be shown at once. */
export class Problems {
  readonly #places = new Set<string>();
  readonly #messages = new Set<string>();

  /** Throws all errors so far if there are too many to go on. */
  add(place: string, cause: string): void {
    this.#places.add(place);
    if (this.#places.size > MAX_PLACES || this.#messages.size === MAX_ERRORS) {
      throw new InputError(`${this.#list()}\nThere are more errors than these.`);
    }
    this.#messages.add(`${place}: ${cause}`);
  }

  addError(place: string, error: unknown): void {
    if (!(error instanceof InputError)) throw error;
    this.add(place, error.message);
  }

  /** Calls `read`. If that throws an input error, records the error and returns undefined. */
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
