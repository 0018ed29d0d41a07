import { move, transferableSymbol, valueSymbol } from "piscina";
import { ChunkMaker } from "./chunk-maker.js";
import type { Task } from "./task.js";

/** piscina's entry point. The rows' buffers move to the parent without being copied. */
export default function work(task: Task): unknown {
  const result = new ChunkMaker(task).make();
  return move({
    [transferableSymbol]: Object.values(result.chunk.blocks).map(({ bytes }) => bytes.buffer),
    [valueSymbol]: result,
  } as never);
}
