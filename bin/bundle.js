// Builds bundle/, which holds the command and the entry point of worker threads. Node takes about a
// millisecond to load a module, and `lifelab run` needs over three hundred with its libraries.
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const ROOT = fileURLToPath(new URL("..", import.meta.url));
const ENTRY_POINTS = { main: "src/cli/main.ts", worker: "src/run/worker.ts" };
/** piscina loads files from its own folder. Vega is large, and only reports need it. */
const EXTERNAL = ["piscina", "vega", "vega-lite"];
/** yargs brings string-width 8, whose emoji pattern is slow to compile. It can share our version 7. */
const ALIASES = { "string-width": fileURLToPath(import.meta.resolve("string-width")) };

/** The licence of each package that has code in the chunks. */
function licencesOf(chunks) {
  const packageOf = (path) => /^.*node_modules[\\/](@[^\\/]+[\\/])?[^\\/]+/.exec(path)?.[0] ?? [];
  const folders = new Set(chunks.flatMap((chunk) => chunk.moduleIds ?? []).flatMap(packageOf));
  return [...folders].sort().map((folder) => {
    const { name, version, license } = JSON.parse(readFileSync(join(folder, "package.json")));
    const file = readdirSync(folder).find((file) => /^licen[cs]e/i.test(file));
    return `${name} ${version}\n\n${file ? readFileSync(join(folder, file), "utf8") : license}\n`;
  });
}

// Each entry point is built separately, so that a worker loads none of the command's code.
const chunks = [];
for (const [name, path] of Object.entries(ENTRY_POINTS)) {
  const { output } = await build({
    cwd: ROOT,
    input: { [name]: path },
    platform: "node",
    external: EXTERNAL,
    resolve: { alias: ALIASES },
    output: {
      dir: "bundle",
      cleanDir: chunks.length === 0,
      chunkFileNames: `${name}-[name].js`,
      comments: false,
    },
  });
  chunks.push(...output);
}
writeFileSync(join(ROOT, "bundle/LICENSES.txt"), licencesOf(chunks).join("\n"));
