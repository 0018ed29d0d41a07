import { LIMITS } from "../../core/limits.js";
import { InputError } from "../../core/support/input-error.js";
import { quote } from "../../core/support/messages.js";
import { joinResults } from "../../report/study/join.js";
import { openResults } from "../../store/index.js";
import { defineCommand, EXIT } from "../command.js";
import { flag, parseIntegerOr } from "../flags.js";
import { exitOnSignal } from "../interruption.js";
import { showingProgress } from "../progress.js";
import { openFolders, withFolders } from "../result-folders.js";
import { inform, print } from "../terminal.js";

const TARGETS = ["xlsx", "csv-excel", "csv-excel-eu", "npy"] as const;
const GENERATIONS = { min: 0, max: LIMITS.generations };

export const command = defineCommand({
  options: (parser) =>
    withFolders(parser).options({
      to: flag(
        "to",
        "xlsx (the default), csv-excel (BOM, CRLF), csv-excel-eu (also semicolons and decimal " +
          "commas), or npy (the cells of every run, for NumPy)",
        parseTarget,
      ),
      at: flag("at", "With --to npy: the generations to write, such as 0,1,5,final", (text) =>
        text.split(",").map((item) => parseIntegerOr("final", "at", item.trim(), GENERATIONS)),
      ),
    }),

  async run({ to = "xlsx", at, ...flags }) {
    if (to === "npy" && !at) {
      throw new InputError("--to npy needs the generations to write, as in --at 0,1,final.");
    }
    if (to !== "npy" && at) throw new InputError("--at is only for states. Add --to npy.");
    const { folders, output } = await openFolders(flags, openResults);
    exitOnSignal();
    await showingProgress("Exporting", async (activity) => {
      const results = joinResults(folders.map((folder) => activity.watch(folder)));
      // Each format is loaded only if it is asked for, since the workbook needs most of the report.
      if (to === "xlsx") {
        const { exportWorkbook } = await import("../../report/export/workbook.js");
        const { path, sheets } = await exportWorkbook(results, output);
        print(path);
        inform(`Sheets: ${sheets.join(", ")}.`);
      } else if (to === "npy") {
        const { exportStates } = await import("../../report/export/states.js");
        const onProgress = (share: string): void => activity.begin(`Exporting, ${share} written`);
        for await (const path of exportStates(results, at!, output, onProgress)) print(path);
      } else {
        const { exportCsvs } = await import("../../report/export/csv.js");
        for await (const path of exportCsvs(results, to, output)) print(path);
      }
    });
    return EXIT.ok;
  },
});

function parseTarget(text: string): (typeof TARGETS)[number] {
  const target = TARGETS.find((name) => name === text.toLowerCase());
  if (target) return target;
  throw new InputError(`--to takes xlsx, csv-excel, csv-excel-eu or npy, not ${quote(text)}.`);
}
