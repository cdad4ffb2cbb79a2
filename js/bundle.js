/** Writes dist/ from src/, the modules in generated/, and the engines' weights. */

import { copyFile, mkdir, readdir, rm } from "node:fs/promises";

import { build } from "esbuild";

const shared = {
  bundle: true,
  format: "esm",
  target: "es2022",
  charset: "utf8",
  loader: { ".svg": "text", ".css": "text" },
  outdir: "dist",
};

await mkdir("dist", { recursive: true });
for (const name of await readdir("dist")) if (name !== "types") await rm(`dist/${name}`);

const worker = await build({
  ...shared,
  entryPoints: ["src/platform/browser-worker.ts"],
  format: "iife",
  minify: true,
  write: false,
});
await build({
  ...shared,
  entryPoints: { index: "src/index.ts", board: "src/board/index.ts" },
  alias: { "#platform": "./src/platform/browser.ts" },
  define: { WORKER_SOURCE: JSON.stringify(worker.outputFiles[0].text) },
  minify: true,
  sourcemap: true,
  // The two entries must share one copy of the rules.
  splitting: true,
  chunkNames: "shared",
});
await build({
  ...shared,
  entryPoints: { node: "src/index.ts", "node-worker": "src/platform/node-worker.ts" },
  alias: { "#platform": "./src/platform/node.ts" },
  platform: "node",
});

for (const name of ["rules.wasm", "records.wasm", "engine.wasm"]) {
  await copyFile(`generated/${name}`, `dist/${name}`);
}
for (const name of ["jungle.bin", "arimaa.bin"]) {
  await copyFile(`../crates/search/weights/${name}`, `dist/${name}`);
}
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) await copyFile(`../${name}`, `dist/${name}`);
