/** The files that are loaded when they are first needed, and then kept. */

import { read } from "#platform";

import type { GameName } from "./types.js";

/**
 * Each call before the first success starts a load of its own, since an earlier one may hang. It
 * is answered by its own load, or by any other that succeeds first.
 */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let succeed: (value: T) => void;
  let isLoaded = false;
  const loaded = new Promise<T>((resolve) => (succeed = resolve));
  const attempt = async () => {
    succeed(await load());
    isLoaded = true;
    return loaded;
  };
  return () => (isLoaded ? loaded : Promise.race([loaded, attempt()]));
}

// A bundler finds a file only if its name is written out like this.
export const loadRecords = once(async () => {
  const bytes = await read(new URL("./records.wasm", import.meta.url));
  return (await WebAssembly.instantiate(bytes)).instance.exports;
});

export const loadEngine = once(async () =>
  WebAssembly.compile(await read(new URL("./engine.wasm", import.meta.url))),
);

const WEIGHTS = {
  jungle: () => read(new URL("./jungle.bin", import.meta.url)),
  arimaa: () => read(new URL("./arimaa.bin", import.meta.url)),
};

export const loadWeights = { jungle: once(WEIGHTS.jungle), arimaa: once(WEIGHTS.arimaa) };

/** For weights that the engine has refused, such as a network's login page in their place. */
export function forgetWeights(game: GameName): void {
  loadWeights[game] = once(WEIGHTS[game]);
}
