// Node takes a millisecond to find and load a module, and `lifelab run` needs over three hundred.
// This joins the compiled code and its libraries into a few files, and points the entries of the
// command and of its workers at them. The compiler alone undoes that, so a bundle is never stale.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "rolldown";

const DIST = fileURLToPath(new URL("../dist", import.meta.url));
const BUNDLE = join(DIST, "bundle");
const ENTRIES = { launch: "cli/launch.js", worker: "run/worker.js" };
/** What most commands load. The other libraries are needed seldom, or look for files of their own. */
const LIBRARIES = /^(chalk|csv-parse|csv-stringify|watr|yaml|yargs|zod)(\/|$)/;

function resolveId(id, importer) {
  // yargs measures its help with it, and would load it for every command.
  if (id === "string-width") return join(DIST, "cli/text-width.js");
  if (!importer?.startsWith(DIST)) return null;
  // It knows the package's folder by its own place.
  if (id.endsWith("/package.js")) return { id: "../package.js", external: "absolute" };
  return id.startsWith(".") || LIBRARIES.test(id) ? null : { id, external: true };
}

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

/** To be called straight after the compiler. */
export async function bundle() {
  rmSync(BUNDLE, { recursive: true, force: true });
  const licences = new Set();
  for (const [name, path] of Object.entries(ENTRIES)) {
    const { output } = await build({
      input: { [name]: join(DIST, path) },
      platform: "node",
      plugins: [{ name: "lifelab", resolveId }],
      output: { dir: BUNDLE, chunkFileNames: `${name}-[name].js`, comments: false },
    });
    for (const licence of licencesOf(output)) licences.add(licence);
    const exported = output[0].exports.join(", ");
    writeFileSync(join(DIST, path), `export { ${exported} } from "../bundle/${name}.js";\n`);
  }
  writeFileSync(join(BUNDLE, "LICENSES.txt"), [...licences].join("\n"));
}
