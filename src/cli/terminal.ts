import { Chalk, type ChalkInstance } from "chalk";
import { createLogUpdate } from "log-update";

function colourFor(stream: NodeJS.WriteStream): ChalkInstance {
  const wanted = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return new Chalk({ level: wanted ? 1 : 0 });
}

export const stdoutColour: ChalkInstance = colourFor(process.stdout);
const stderrColour: ChalkInstance = colourFor(process.stderr);

const statusLine = createLogUpdate(process.stderr, { showCursor: true });
let isStatusShown = false;

/** Draws a line on the terminal that the next output replaces. */
export function showStatus(text: string): void {
  isStatusShown = true;
  // The text may contain a user's file name, with control characters in it.
  statusLine(text.replace(/\p{C}/gu, " "));
}

export function clearStatus(): void {
  if (isStatusShown) statusLine.clear();
  isStatusShown = false;
}

/** Results go to standard output. */
export function print(text: string): void {
  clearStatus();
  process.stdout.write(`${text}\n`);
}

/** Node reopens standard output after a failed write, so the error event is the only sign. */
let readerHasGone = false;
process.stdout.once("error", () => {
  readerHasGone = true;
});

/** Whether standard output still has a reader. `head` closes the pipe when it has read enough. */
export function hasReader(): boolean {
  return !readerHasGone;
}

/** Everything else goes to standard error. */
export function inform(text: string): void {
  clearStatus();
  process.stderr.write(`${text}\n`);
}

export function warn(text: string): void {
  inform(`${stderrColour.yellow("warning:")} ${text}`);
}

export function printError(text: string): void {
  inform(`${stderrColour.red("error:")} ${text}`);
}
