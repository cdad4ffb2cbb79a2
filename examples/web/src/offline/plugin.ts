/** Builds the service worker as `sw.js`, with the list of the site's files in it. */

import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";

import type { Plugin } from "vite";

const WORKER = "sw.js";

export function offline(): Plugin {
  return {
    name: "offline",
    apply: "build",
    buildStart() {
      this.emitFile({ type: "chunk", id: "src/offline/worker.ts", fileName: WORKER });
    },
    generateBundle: {
      // The page and its styles are the last to be made.
      order: "post",
      handler(_, { [WORKER]: worker, ...built }) {
        if (worker?.type !== "chunk" || worker.imports.length > 0) {
          return this.error("the service worker must be one script");
        }
        const { publicDir } = this.environment.config;
        const entries = [
          ...Object.values(built).map((it) =>
            entryOf(it.fileName, it.type === "chunk" ? it.code : it.source),
          ),
          ...readdirSync(publicDir).map((name) =>
            entryOf(name, readFileSync(join(publicDir, name))),
          ),
        ];
        worker.code = worker.code.replace("FILES_OF_BUILD", () => JSON.stringify(entries));
      },
    },
  };
}

/** An asset has a hash in its name. With no revision, it is not fetched a second time. */
function entryOf(
  url: string,
  content: string | Uint8Array,
): { url: string; revision: string | null } {
  if (url.startsWith("assets/")) return { url, revision: null };
  return { url, revision: createHash("sha256").update(content).digest("hex").slice(0, 16) };
}
