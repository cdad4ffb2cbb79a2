/** What a page loads for each use. */

import { readFileSync } from "node:fs";
import { brotliCompressSync, gzipSync } from "node:zlib";

import { heading, row } from "./measure.js";

const RULES = ["index.js", "shared.js", "rules.wasm"];

heading("part", "KB under gzip", "KB under Brotli");
for (const [part, names] of Object.entries({
  "The rules": RULES,
  "The rules and the board": [...RULES, "board.js"],
  Records: ["records.wasm"],
  "The engines": ["engine.wasm"],
  "Jungle's weights": ["jungle.bin"],
  "Arimaa's weights": ["arimaa.bin"],
})) {
  const files = names.map((name) => readFileSync(new URL(`../dist/${name}`, import.meta.url)));
  const size = (pack) => Math.round(files.reduce((sum, it) => sum + pack(it).length, 0) / 1000);
  row(part, size(gzipSync), size(brotliCompressSync));
}
