/** The worker's side of an engine. */

import { type Exports, parse, send } from "../channel.js";
import type { Message, Task } from "./messages.js";

interface EngineExports extends Exports {
  think: (requestLength: number) => number;
}

/** Makes the function that does a task. What it throws reaches the engine as the worker's error. */
export function serve(post: (message: Message) => void): (task: Task) => void {
  let engine: EngineExports | undefined;
  const host = {
    milliseconds: () => performance.now(),
    progress(address: number, length: number) {
      post({ progress: parse(new Uint8Array(engine!.memory.buffer, address >>> 0, length)) });
    },
  };
  return ({ request, module, weights }) => {
    engine ??= new WebAssembly.Instance(module, { host }).exports as unknown as EngineExports;
    post(send(engine, engine.think, request, weights));
  };
}
