// The checks of `show` that depend on the rule and the grid, and so must follow reading the pattern.

import { gridName } from "../../core/grid.js";
import { LIMITS } from "../../core/limits.js";
import { gridSuffix } from "../../core/notation/parse-grid.js";
import type { Setting } from "../../core/setting.js";
import { InputError } from "../../core/support/input-error.js";
import { grouped } from "../../core/support/messages.js";
import { goesFar } from "../../engines/create-engine.js";
import { checkTextSize } from "../../formats/write-plaintext.js";
import { warn } from "../terminal.js";
import type { Output, ShowFlags } from "./options.js";

export function lastGeneration(setting: Setting): number {
  return goesFar(setting) ? LIMITS.farGenerations : LIMITS.generations;
}

export function checkSetting(setting: Setting, flags: ShowFlags, output: Output): void {
  const { rule, grid, chances } = setting;
  for (const name of ["generation", "from", "step"] as const) {
    if (Number(flags[name]) > lastGeneration(setting)) {
      throw new InputError(
        `--${name} goes beyond ${grouped(LIMITS.generations)} only in a two-state rule on the ` +
          `plane, with the 3x3 neighbourhood, and this is ${rule.name} on ${gridName(grid)}.`,
      );
    }
  }
  if (rule.states > 2 && (output === "cells" || output === "mc")) {
    throw new InputError(
      `--format ${output} is for two states, and ${rule.name} has ${rule.states}. Use --format rle.`,
    );
  }
  if (grid.kind === "plane") return;
  if (flags.whole) {
    throw new InputError("--whole applies to the plane: a bounded grid is shown whole. Drop it.");
  }
  if (output === "text" || output === "cells") checkTextSize(grid);
  if (output !== "rle" && output !== "mc") return;
  if (gridSuffix(grid) === "") {
    warn(`Golly has no ${grid.kind}, and will run the file on the plane. lifelab reads its grid.`);
  }
  if (chances)
    warn(
      "the file cannot record random updates, so a program that opens it will run without them.",
    );
}
