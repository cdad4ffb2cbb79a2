/** What passes between an engine and its worker. */

import type { Reply } from "../channel.js";

export interface Task {
  /** A `Request` of `crates/wasm/src/engine/mod.rs`. */
  request: object;
  module: WebAssembly.Module;
  /** The game's weights, unless this worker has had them. */
  weights?: Uint8Array;
}

export type Message = { progress: unknown } | Reply<unknown>;

export interface Thread {
  post(task: Task): void;
  /** Says whether the thread has work. An idle one does not keep a program running. */
  setBusy(isBusy: boolean): void;
  end(): void;
}
