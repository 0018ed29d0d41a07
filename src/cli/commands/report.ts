import { counted, grouped } from "../../core/support/messages.js";
import { Output } from "../../report/output.js";
import { writeReport } from "../../report/report.js";
import { openSoFar } from "../../store/index.js";
import { defineCommand, EXIT } from "../command.js";
import { exitOnSignal } from "../interruption.js";
import { showingProgress } from "../progress.js";
import { inform, print, warn } from "../terminal.js";

export const command = defineCommand({
  options: (parser) =>
    parser.positional("dir", { type: "string", demandOption: true, describe: "A result folder" }),

  async run({ dir }) {
    const folder = openSoFar(dir);
    exitOnSignal();
    const { page, charts } = await showingProgress("Writing the report", (activity) =>
      writeReport(activity.watch(folder), new Output(dir, warn)),
    );
    print(page);
    if (!folder.finished) {
      warn(
        `${dir} is unfinished. The report covers the ${counted(folder.runs, "run", grouped)} done so far.`,
      );
    }
    if (charts) inform(`Its charts are also in ${charts}, as SVG.`);
    return EXIT.ok;
  },
});
