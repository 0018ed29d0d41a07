import type { Argv } from "yargs";
import { InputError } from "../core/support/input-error.js";
import { VERSION } from "../package.js";
import { checkSpelling, withoutDashes } from "./arguments.js";
import { type Command, EXIT } from "./command.js";
import { complain } from "./terminal.js";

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
    operands: "<dir>",
    summary: "Write an HTML report of a result folder",
    load: () => import("./commands/report.js"),
  },
  export: {
    operands: "<dir>",
    summary: "Write spreadsheet copies of a result folder",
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

export async function main(args: readonly string[]): Promise<void> {
  let outputFailed = false;
  // A reader that has seen enough (`| head`) is no error, and must not stop a run.
  for (const stream of [process.stdout, process.stderr]) {
    stream.on("error", (error: NodeJS.ErrnoException) => {
      if (error.code === "EPIPE") return;
      if (stream === process.stdout && !outputFailed) {
        outputFailed = true;
        complain(`cannot write to standard output (${error.message}). Send it somewhere else.`);
      }
      process.exitCode = EXIT.error;
    });
  }
  try {
    await dispatch(args);
  } catch (error) {
    complain(error instanceof Error ? error.message : String(error));
    if (process.env.LIFELAB_DEBUG) console.error(error);
    process.exitCode = EXIT.error;
  }
}

async function dispatch(args: readonly string[]): Promise<void> {
  const [name = "", ...rest] = args;
  if (name === "help" && rest.length > 0) return dispatch([rest[0]!, "--help"]);
  const entry = Object.hasOwn(COMMANDS, name) ? COMMANDS[name] : undefined;
  const command = (await entry?.load())?.command;
  if (command?.runPlain && rest.length > 0 && !rest.some((arg) => arg.startsWith("-"))) {
    finish(await command.runPlain(rest));
  } else if (entry) {
    const line = command?.passesOn ? rest : withoutDashes(rest);
    // As its parser's default, a command is spared the help text that yargs lays out for a named one.
    await withCommand(await parserFor(`lifelab ${name}`, line), "$0", entry, line).parseAsync();
  } else {
    const late = args.find((arg) => Object.hasOwn(COMMANDS, arg));
    if (late && name.startsWith("-") && !["-h", "--help", "--version"].includes(name)) {
      throw new InputError(`the command comes before its flags. Start with: lifelab ${late}`);
    }
    const parser = (await parserFor("lifelab", args))
      .usage("Batch experiments in Conway's Game of Life.\n\nUsage: $0 <command> [options]")
      .recommendCommands()
      .demandCommand(1, "Name a command");
    for (const [each, listed] of Object.entries(COMMANDS)) withCommand(parser, each, listed, args);
    await parser.parseAsync();
  }
}

/** An error on a stream, which has set a status already, outranks success. */
function finish(status: number): void {
  process.exitCode ||= status;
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
      finish(await (await load()).command.run(parsed));
    },
  );
}

async function parserFor(scriptName: string, args: readonly string[]): Promise<Argv> {
  const { default: yargs } = await import("yargs");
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
