/** Requests to either WebAssembly module. The other end is `crates/wasm/src/channel.rs`. */

import type { Failure } from "./errors.js";

export type Reply<T> = { Ok: T } | { Err: Failure };

export interface Exports {
  memory: WebAssembly.Memory;
  /** Sets the length of the module's one buffer, and gives its address. */
  buffer(length: number): number;
}

const encoder = new TextEncoder();
const decoder = new TextDecoder();

/** The start of the module's buffer. The view is valid until the next call into the module. */
export function view(module: Exports, length: number): Uint8Array {
  const address = module.buffer(length) >>> 0;
  return new Uint8Array(module.memory.buffer, address, length);
}

export function parse(json: Uint8Array): unknown {
  return JSON.parse(decoder.decode(json));
}

/** Hands a request, and perhaps a file, to one of the module's functions. */
export function send<T>(
  module: Exports,
  answer: (requestLength: number) => number,
  request: object,
  file: Uint8Array = new Uint8Array(),
): Reply<T> {
  const json = encoder.encode(JSON.stringify(request));
  const buffer = view(module, json.length + file.length);
  buffer.set(json);
  buffer.set(file, json.length);
  return parse(view(module, answer(json.length))) as Reply<T>;
}
