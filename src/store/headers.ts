import { statSync } from "node:fs";
import { join } from "node:path";
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";
import { columnsOf, type Table } from "../experiment/columns.js";
import type { Method } from "../experiment/plan.js";
import { bytesOf, decoded, linesOf } from "./slices.js";
import { type FileName, tableOf } from "./tables/file-names.js";
import { csvText } from "./tables/row-buffer.js";

export function headerOf(method: Method, table: Table): Buffer {
  return Buffer.from(csvText([columnsOf(method, table)]));
}

/** Refuses tables to which this lifelab would add rows of another width, or another meaning. */
export function checkHeaders(dir: string, method: Method, names: readonly FileName[]): void {
  for (const name of names) {
    const table = tableOf(name);
    if (!table) continue;
    const path = join(dir, name);
    const [line = ""] = linesOf(bytesOf({ path, offset: 0, bytes: statSync(path).size }, 4096));
    const [found, wanted] = [decoded(line).split(","), columnsOf(method, table)];
    const longer = found.length > wanted.length ? found : wanted;
    const at = longer.findIndex((_, i) => found[i] !== wanted[i]);
    if (at < 0) continue;
    const [has, needs] = [found, wanted].map((all) => (at < all.length ? quote(all[at]!) : "none"));
    throw new InputError(
      `${path} has another header than this lifelab writes: column ${at + 1} is ${has}, and ` +
        `would be ${needs}. Go on with the version that began it, or run the experiment again with --force.`,
    );
  }
}
