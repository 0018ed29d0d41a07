// Handles the command lines that yargs would silently misread.
import { InputError } from "../core/support/input-error.js";
import { quote } from "../core/support/messages.js";
import { asOperand } from "../core/support/shell.js";

function splitAtDashes(args: readonly string[]): [readonly string[], readonly string[]] {
  const at = args.indexOf("--");
  return at < 0 ? [args, []] : [args.slice(0, at), args.slice(at + 1)];
}

/** The same line without `--`: yargs does not take what follows that for operands. */
export function withoutDashes(args: readonly string[]): string[] {
  const [before, after] = splitAtDashes(args);
  return [...before, ...after.map(asOperand)];
}

/** yargs reads `--dry-run=yes` as false, and takes the name of an operand for a flag. */
export function checkSpelling(
  args: readonly string[],
  parsed: Readonly<Record<string, unknown>>,
  operand: string | undefined,
): void {
  for (const arg of splitAtDashes(args)[0]) {
    const [, name, value] = /^--([^=]+)(?:=(.*))?$/s.exec(arg) ?? [];
    if (name === undefined) continue;
    if (name === operand) {
      throw new InputError(`there is no flag --${name}. Give its value by itself.`);
    }
    if (typeof parsed[name] === "boolean" && !/^(true|false)$/.test(value ?? "true")) {
      throw new InputError(`--${name} takes no value, not ${quote(value!)}. Write it by itself.`);
    }
  }
}
