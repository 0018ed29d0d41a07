import yargs, { type Argv } from "yargs";
import { InputError } from "../core/support/input-error.js";
import { trackInputs } from "../formats/sources/file.js";
import { VERSION } from "../package.js";
import { type Command, EXIT } from "./command.js";
import { checkSpelling, withoutDashes } from "./flags.js";
import { needsRelaunch, relaunch } from "./relaunch.js";
import { printError } from "./terminal.js";

/** Documented by yargs, but missing from its type declarations. */
interface Usage {
  usageConfiguration(configuration: { "hide-types": boolean }): Argv;
}

interface Entry {
  readonly operands: string;
  readonly summary: string;
  load(): Promise<{ readonly command: Command<unknown> }>;
}

const COMMANDS: Readonly<Record<string, Entry>> = {
  run: {
    operands: "<config>",
    summary: "Run an experiment",
    load: () => import("./commands/run.js"),
  },
  analyze: {
    operands: "<patterns..>",
    summary: "Give the verdict and census of each pattern",
    load: () => import("./commands/analyze.js"),
  },
  find: {
    operands: "<dir>",
    summary: "List the runs of a result folder that meet a test",
    load: () => import("./commands/find.js"),
  },
  verify: {
    operands: "",
    summary: "Check lifelab against published results",
    load: () => import("./commands/verify.js"),
  },
  show: {
    operands: "<source>",
    summary: "Show a pattern, or one run of a result folder",
    load: () => import("./commands/show.js"),
  },
  report: {
    operands: "<dirs..>",
    summary: "Write an HTML report of result folders",
    load: () => import("./commands/report.js"),
  },
  export: {
    operands: "<dirs..>",
    summary: "Write results as a workbook, CSV or NumPy arrays",
    load: () => import("./commands/export.js"),
  },
  merge: {
    operands: "<shards..>",
    summary: "Join the shards of an experiment",
    load: () => import("./commands/merge.js"),
  },
  submit: {
    operands: "<config>",
    summary: "Run an experiment on a Slurm cluster",
    load: () => import("./commands/submit.js"),
  },
  patterns: {
    operands: "",
    summary: "List the built-in patterns",
    load: () => import("./commands/patterns.js"),
  },
  init: {
    operands: "[file]",
    summary: "Write a commented starter config",
    load: () => import("./commands/init.js"),
  },
};

/** The entry point of the process. */
export async function start(args: readonly string[]): Promise<void> {
  // Node opens its debugger on SIGUSR1, which Slurm sends as a warning. Adding and removing a
  // listener restores the system's default, which ends the process even while it is computing.
  const ignore = (): void => {};
  process.on("SIGUSR1", ignore).off("SIGUSR1", ignore);
  // A relaunched process is disconnected when its parent is killed, and must not outlive it.
  if (process.connected)
    process.once("disconnect", () => process.exit(EXIT.error)).channel?.unref();
  await (needsRelaunch() ? relaunch(args) : main(args));
}

/** Runs one command line, and sets the exit status. */
export async function main(args: readonly string[]): Promise<void> {
  trackInputs();
  let outputFailed = false;
  // A closed pipe (`| head`) is not an error, and must not stop a run.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE") return;
      if (stream === process.stdout && !outputFailed) {
        outputFailed = true;
        printError(`cannot write to standard output (${error.message}). Send it somewhere else.`);
      }
      process.exitCode = EXIT.error;
    });
  }
  try {
    await dispatch(args);
  } catch (error) {
    printError(error instanceof Error ? error.message : String(error));
    if (process.env.LIFELAB_DEBUG) console.error(error);
    process.exitCode = EXIT.error;
  }
}

async function dispatch(args: readonly string[]): Promise<void> {
  const [name = "", ...rest] = args;
  if (name === "help" && rest.length > 0) return dispatch([rest[0]!, "--help"]);
  const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  if (entry) {
    const { command } = await entry.load();
    command.beforeParsing?.(rest);
    const line = command.passesArgumentsOn ? rest : withoutDashes(rest);
    // As the default command of its own parser, it is parsed without yargs formatting any help text.
    await withCommand(parserFor(`lifelab ${name}`, line), "$0", entry, line).parseAsync();
  } else {
    const misplaced = args.find((arg) => Object.hasOwn(COMMANDS, arg));
    if (misplaced && name.startsWith("-") && !["-h", "--help", "--version"].includes(name)) {
      throw new InputError(`the command comes before its flags. Start with: lifelab ${misplaced}`);
    }
    const parser = parserFor("lifelab", args)
      .usage("Batch experiments in Conway's Game of Life.\n\nUsage: $0 <command> [options]")
      .recommendCommands()
      .demandCommand(1, "Name a command");
    for (const [each, listed] of Object.entries(COMMANDS)) withCommand(parser, each, listed, args);
    await parser.parseAsync();
  }
}

function withCommand(
  parser: Argv,
  name: string,
  { operands, summary, load }: Entry,
  args: readonly string[],
): Argv {
  return parser.command(
    `${name} ${operands}`.trim(),
    summary,
    async (builder) => (await load()).command.options(builder),
    async (parsed) => {
      checkSpelling(args, parsed, /\w+/.exec(operands)?.[0]);
      const status = await (await load()).command.run(parsed);
      // A failed write to standard output has already set the status.
      process.exitCode ||= status;
    },
  );
}

function parserFor(scriptName: string, args: readonly string[]): Argv {
  return (yargs(args) as Argv & Usage)
    .usageConfiguration({ "hide-types": true })
    .scriptName(scriptName)
    .version(VERSION)
    .alias("help", "h")
    .locale("en")
    .updateStrings({ "Not enough arguments following: %s": 'The flag "%s" needs a value.' })
    .parserConfiguration({
      "parse-numbers": false,
      "parse-positional-numbers": false,
      "boolean-negation": false,
      "dot-notation": false,
      "greedy-arrays": false,
      "populate--": true,
    })
    .strict()
    .exitProcess(false)
    .fail((message, error) => {
      // yargs wraps what a flag's parser throws in an error of its own, and keeps the message.
      if (error && error.name !== "YError") throw error;
      const cause = message.replace(/^Not enough non-option arguments.*/, "An argument is missing");
      throw new InputError(`${cause.replace(/([^.?])$/, "$1.")} See ${scriptName} --help.`);
    });
}
