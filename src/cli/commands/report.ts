import { openResults } from "../../results/folder.js";
import { defineCommand, EXIT } from "../command.js";
import { inform, print } from "../terminal.js";

export const command = defineCommand({
  options: (parser) =>
    parser.positional("dir", { type: "string", demandOption: true, describe: "A result folder" }),

  async run({ dir }) {
    const folder = openResults(dir);
    const { writeReport } = await import("../../report/report.js");
    const { page, charts } = await writeReport(folder);
    print(page);
    if (charts) inform(`Its charts are also in ${charts}, as SVG.`);
    return EXIT.ok;
  },
});
