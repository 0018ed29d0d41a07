import { Chalk, type ChalkInstance } from "chalk";

function colourFor(stream: NodeJS.WriteStream): ChalkInstance {
  const wanted = stream.isTTY && !process.env.NO_COLOR && process.env.TERM !== "dumb";
  return new Chalk({ level: wanted ? 1 : 0 });
}

export const stdoutColour: ChalkInstance = colourFor(process.stdout);
export const stderrColour: ChalkInstance = colourFor(process.stderr);

/** Results go to standard output. */
export function print(text: string): void {
  process.stdout.write(`${text}\n`);
}

/** Everything else goes to standard error. */
export function inform(text: string): void {
  process.stderr.write(`${text}\n`);
}

export function warn(text: string): void {
  inform(`${stderrColour.yellow("warning:")} ${text}`);
}

export function complain(text: string): void {
  inform(`${stderrColour.red("error:")} ${text}`);
}
