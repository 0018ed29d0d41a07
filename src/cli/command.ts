import type { ArgumentsCamelCase, Argv } from "yargs";

/** One command. Its module is loaded only when it is called. */
export interface Command<Options> {
  /** Called with the arguments as typed, whether or not they turn out to be valid. */
  beforeParsing?(args: readonly string[]): void;
  options(parser: Argv): Argv<Options>;
  /** Resolves to the exit status. */
  run(args: ArgumentsCamelCase<Options>): Promise<number>;
  /** Whether the arguments after `--` are for another program. Otherwise they are more operands. */
  readonly passesArgumentsOn?: boolean;
}

export function defineCommand<Options>(command: Command<Options>): Command<Options> {
  return command;
}

export const EXIT = { ok: 0, error: 1, expectationFailed: 2 } as const;
