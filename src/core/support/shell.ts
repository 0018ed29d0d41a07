import { quote } from "shlex";

/** Spells a path so that it cannot be mistaken for a flag. */
export function asOperand(path: string): string {
  return /^-./s.test(path) ? `./${path}` : path;
}

/** A path in a command that the user is told to type on this machine. */
export function typedPath(path: string): string {
  const operand = asOperand(path);
  const word = quote(operand);
  return process.platform === "win32" && word !== operand ? `"${operand}"` : word;
}
