import { defineConfig } from "vite";

export default defineConfig({
  // The site then works from any folder of any host.
  base: "./",
  build: { target: "es2022" },
  worker: { format: "es" },
});
