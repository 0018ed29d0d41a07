// One of several processes that ask for a folder's lock. None writes its lock file before all have
// looked for the others' and found none, so they collide every time.
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { join } from "node:path";
import { FolderLock } from "../../dist/store/files/lock.js";

const [dir, gate, racers] = process.argv.slice(2);
const { writeFileSync } = fs;
fs.writeFileSync = (...args) => {
  writeFileSync(join(gate, String(process.pid)), "");
  const idle = new Int32Array(new SharedArrayBuffer(4));
  while (fs.readdirSync(gate).length < Number(racers)) Atomics.wait(idle, 0, 0, 1);
  writeFileSync(...args);
};
syncBuiltinESMExports();

// The winner must outlive the race.
process.on("disconnect", () => {});
FolderLock.take(dir).then(
  () => process.send("won"),
  (error) => process.send(error.message),
);
