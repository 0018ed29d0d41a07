import { populationOf } from "../../core/cells.js";
import { type BuiltIn, builtInNames, readBuiltIn } from "../../formats/sources/built-ins.js";
import { defineCommand, EXIT } from "../command.js";
import { formatTable } from "../table.js";
import { print } from "../terminal.js";

/** In the order of the listing. */
const KINDS = ["still life", "oscillator", "spaceship", "gun", "puffer", "methuselah"];

function row({ pattern, kind, description }: BuiltIn): string[] {
  return [pattern.name, kind, String(populationOf(pattern.cells)), description];
}

export const command = defineCommand({
  options: (parser) =>
    parser.epilogue("Use a name wherever a pattern is taken, as in: lifelab analyze acorn"),
  async run() {
    const builtIns = builtInNames()
      .map(readBuiltIn)
      .sort(
        (a, b) =>
          KINDS.indexOf(a.kind) - KINDS.indexOf(b.kind) ||
          populationOf(a.pattern.cells) - populationOf(b.pattern.cells),
      );
    print(formatTable(["name", "kind", "cells", "description"], builtIns.map(row)));
    return EXIT.ok;
  },
});
