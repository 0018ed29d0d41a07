/** Text as one word of a POSIX shell, in which nothing is expanded. */
export function shellWord(text: string): string {
  return /^[\w@%+=:,./-]+$/.test(text) ? text : `'${text.replaceAll("'", "'\\''")}'`;
}

export function shellLine(words: readonly string[]): string {
  return words.map(shellWord).join(" ");
}

/** A path as an operand, which must not pass for a flag. */
export function asOperand(path: string): string {
  return /^-./s.test(path) ? `./${path}` : path;
}

/** A path in a command that the user is told to type on this machine. */
export function typedPath(path: string): string {
  const operand = asOperand(path);
  const word = shellWord(operand);
  return process.platform === "win32" && word !== operand ? `"${operand}"` : word;
}
