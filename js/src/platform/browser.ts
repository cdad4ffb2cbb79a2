/** Files and threads in a browser. `node.ts` has the same functions. */

import type { Message, Thread } from "../engine/messages.js";

/** The bundle of `browser-worker.ts`, which `bundle.js` puts here. */
declare const WORKER_SOURCE: string;

let workerUrl: string | undefined;

export async function read(url: URL): Promise<Uint8Array<ArrayBuffer>> {
  const response = await fetch(url);
  if (!response.ok) throw new Error(`cannot load ${url.href}: status ${response.status}`);
  return new Uint8Array(await response.arrayBuffer());
}

export function spawn(hear: (message: Message) => void, fail: (error: Error) => void): Thread {
  // A worker from a blob starts without the network, also if the package is on another origin.
  workerUrl ??= URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  const worker = new Worker(workerUrl);
  worker.onmessage = (event: MessageEvent<Message>) => hear(event.data);
  worker.onerror = (event) => {
    event.preventDefault();
    fail(new Error(`the engine's worker failed: ${event.message ?? "it could not start"}`));
  };
  return { post: (task) => worker.postMessage(task), setBusy() {}, end: () => worker.terminate() };
}
