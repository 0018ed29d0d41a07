import yargs from "yargs";
import { InputError } from "../life/input-error.js";
import { VERSION } from "../package.js";
import { type Command, EXIT } from "./command.js";
import { complain } from "./terminal.js";

const COMMANDS: Readonly<Record<string, string>> = {
  "run <config>": "Run an experiment",
  "analyze <patterns..>": "Give the verdict and census of each pattern",
  verify: "Check lifelab against published results",
  "show <source>": "Show a pattern, or one run of a result folder",
  "report <dir>": "Write an HTML report of a result folder",
  "export <dir>": "Write spreadsheet copies of a result folder",
  "merge <shards..>": "Join the shards of an experiment",
  "submit <config>": "Run an experiment on a Slurm cluster",
  patterns: "List the built-in patterns",
  "init [file]": "Write a commented starter config",
};

async function load(usage: string): Promise<Command<unknown>> {
  return (await import(`./commands/${usage.split(" ")[0]}.js`)).command;
}

export async function main(args: readonly string[]): Promise<void> {
  // A reader that has seen enough (`| head`) is no error, and must not stop a run.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code !== "EPIPE") process.exitCode = EXIT.error;
    });
  }
  const parser = yargs(args)
    .scriptName("lifelab")
    .usage("Batch experiments in Conway's Game of Life.\n\nUsage: $0 <command> [options]")
    .version(VERSION)
    .alias("help", "h")
    .locale("en")
    .parserConfiguration({
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "dot-notation": false,
      "greedy-arrays": false,
      "populate--": true,
    })
    .strict()
    .recommendCommands()
    .demandCommand(1, "Name a command")
    .exitProcess(false)
    .fail((message, error) => {
      // yargs wraps what a flag's parser throws in an error of its own, and keeps the message.
      if (error && error.name !== "YError") throw error;
      throw new InputError(`${message.replace(/([^.?])$/, "$1.")} See lifelab --help.`);
    });
  for (const [usage, description] of Object.entries(COMMANDS)) {
    parser.command(
      usage,
      description,
      async (builder) => (await load(usage)).options(builder),
      async (parsed) => {
        const status = await (await load(usage)).run(parsed);
        process.exitCode ||= status;
      },
    );
  }
  try {
    await parser.parseAsync();
  } catch (error) {
    complain(error instanceof Error ? error.message : String(error));
    if (process.env.LIFELAB_DEBUG) console.error(error);
    process.exitCode = EXIT.error;
  }
}
