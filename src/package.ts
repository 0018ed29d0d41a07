import { readFileSync } from "node:fs";

/** The folder that holds package.json, and with it the shipped patterns and experiments. */
export const PACKAGE_ROOT: URL = new URL("../", import.meta.url);

export const VERSION: string = JSON.parse(
  readFileSync(new URL("package.json", PACKAGE_ROOT), "utf8"),
).version;
