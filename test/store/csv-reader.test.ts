import { expect, test } from "vitest";
import { readRows } from "../../src/store/csv-reader.js";
import { planOf } from "../support/results.js";

test("rows are the same wherever the blocks are cut", async () => {
  const plan = await planOf({ patterns: "glider" });
  const bytes = Buffer.from('run,name,dx\n1,"Größe, ""x""\n\ny",-1\n2,plain,\n');
  for (let size = 1; size <= bytes.length; size++) {
    const blocks = [];
    for (let at = 0; at < bytes.length; at += size) blocks.push(bytes.subarray(at, at + size));
    expect([...readRows(blocks, plan)]).toEqual([
      { run: 1, name: 'Größe, "x"\n\ny', dx: -1 },
      { run: 2, name: "plain", dx: null },
    ]);
  }
});
