/** The engine's files. Each is loaded when it is first needed, and then kept for all engines. */

import { read } from "#platform";

/** A failure is not kept, so the next call tries again. */
function once<T>(load: () => Promise<T>): () => Promise<T> {
  let loading: Promise<T> | undefined;
  return () =>
    (loading ??= load().catch((error: unknown) => {
      loading = undefined;
      throw error;
    }));
}

// A bundler finds a file only if its name is written out like this.
export const loadModule = once(async () =>
  WebAssembly.compile(await read(new URL("./engine.wasm", import.meta.url))),
);

export const loadWeights = {
  jungle: once(() => read(new URL("./jungle.bin", import.meta.url))),
  arimaa: once(() => read(new URL("./arimaa.bin", import.meta.url))),
};
