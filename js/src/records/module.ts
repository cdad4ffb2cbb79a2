/** The module that reads and writes files of games. It is loaded when it is first used. */

import { loadRecords } from "../assets.js";
import { type Exports, send, view } from "../channel.js";
import { unwrap } from "../errors.js";

interface RecordsExports extends Exports {
  convert: (requestLength: number) => number;
  unpack(): number;
}

const load = () => loadRecords() as Promise<unknown> as Promise<RecordsExports>;

/** Sends one of the `Request`s of `crates/wasm/src/files.rs`. */
export async function convert<T>(request: object, file?: Uint8Array): Promise<T> {
  const module = await load();
  return unwrap(send<T>(module, module.convert, request, file));
}

/** The bytes without any gzip. They are empty if it is damaged. */
export async function unpack(bytes: Uint8Array): Promise<Uint8Array> {
  const module = await load();
  view(module, bytes.length).set(bytes);
  return view(module, module.unpack()).slice();
}
