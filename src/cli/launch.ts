// What must be put right in Node itself before a command runs.
import { ADDRESS_SPACE_LIMIT } from "../core/support/address-space.js";
import { main } from "./main.js";

export async function launch(args: readonly string[]): Promise<void> {
  // Node opens its debugger on SIGUSR1, which Slurm sends as a warning. A listener that comes and
  // goes leaves the system's default in its place, which ends even a thread that is computing.
  const ignore = (): void => {};
  process.on("SIGUSR1", ignore).off("SIGUSR1", ignore);
  if (ADDRESS_SPACE_LIMIT === null) return main(args);
  const { withinAddressLimit } = await import("./relaunch.js");
  return withinAddressLimit(() => main(args));
}
