/** The module that holds the rules. Importing the package waits for it. */

import { read } from "#platform";

import { type Exports, send } from "./channel.js";
import { unwrap } from "./errors.js";

interface RulesExports extends Exports {
  answer: (requestLength: number) => number;
  is_over(slot: number): number;
  jungle_moves(slot: number): number;
  jungle_push(slot: number, packed: number): number;
}

const { instance } = await WebAssembly.instantiate(
  await read(new URL("./rules.wasm", import.meta.url)),
);

export const native = instance.exports as unknown as RulesExports;

/** Sends one of the `Request`s of `crates/wasm/src/rules/mod.rs`. */
export function call<T>(request: object): T {
  return unwrap(send<T>(native, native.answer, request));
}
