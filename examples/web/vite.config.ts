import { defineConfig } from "vite";

import { offline } from "./src/offline/plugin.ts";

export default defineConfig({
  // The site then works from any folder of any host.
  base: "./",
  build: { target: "es2022" },
  plugins: [offline()],
  worker: { format: "es" },
});
