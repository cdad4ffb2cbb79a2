import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const ADDRESS = "http://127.0.0.1:4174";

/** The one that CHROMIUM names, or one on the path, or else Playwright's own. */
const chromium =
  process.env.CHROMIUM ??
  (process.env.PATH ?? "")
    .split(delimiter)
    .map((folder) => join(folder, "chromium"))
    .find(existsSync);

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  // Generous, since nothing here measures time.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: {
    baseURL: ADDRESS,
    locale: "en-GB",
    launchOptions: {
      executablePath: chromium,
      // The browser itself looks up no host either.
      args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
    },
  },
  projects: [
    {
      name: "phone",
      use: { viewport: { width: 400, height: 760 }, hasTouch: true, isMobile: true },
    },
    { name: "desktop", use: { viewport: { width: 1280, height: 860 } } },
  ],
  webServer: {
    command: "vite preview --host 127.0.0.1 --port 4174 --strictPort",
    cwd: import.meta.dirname,
    url: ADDRESS,
  },
});
