/** Files and threads in Node. `browser.ts` has the same functions. */

import { Worker } from "node:worker_threads";

import type { Message, Thread } from "../engine/messages.js";

export { readFile as read } from "node:fs/promises";

export function spawn(hear: (message: Message) => void, fail: (error: Error) => void): Thread {
  // Some of a program's own flags, such as --input-type, would stop a worker from starting.
  const worker = new Worker(new URL("./node-worker.js", import.meta.url), { execArgv: [] });
  worker.on("message", hear).on("error", fail);
  return {
    post: (task) => worker.postMessage(task),
    setBusy: (isBusy) => (isBusy ? worker.ref() : worker.unref()),
    end: () => void worker.terminate(),
  };
}
