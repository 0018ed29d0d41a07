import { join } from "node:path";
import type { Writable } from "node:stream";
import { removeDerivedFiles, writeDerivedFile } from "../store/index.js";

/** Where `report` and `export` write. Names are relative to the folder, with forward slashes. */
export class Output {
  constructor(
    private readonly dir: string,
    readonly warn: (message: string) => void,
  ) {}

  pathOf(name: string): string {
    return join(this.dir, name);
  }

  write<T>(name: string, fill: (file: Writable) => Promise<T>): Promise<T> {
    return writeDerivedFile(this.dir, name, fill, this.warn);
  }

  /** Removes the files that lifelab wrote earlier whose names start and end so, but not `current`. */
  prune(start: string, current: readonly string[], end = ""): void {
    removeDerivedFiles(
      this.dir,
      (name) => name.startsWith(start) && name.endsWith(end) && !current.includes(name),
    );
  }
}
