import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

import { defineConfig } from "@playwright/test";

const PORT = process.env.PORT ?? "4174";
const ADDRESS = `http://127.0.0.1:${PORT}`;

/** The program that the variable of its name in capitals gives, or else the one on the path. */
function find(program: string): string | undefined {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const onPath = folders.map((folder) => join(folder, program)).find(existsSync);
  return process.env[program.toUpperCase()] ?? onPath;
}

export default defineConfig({
  testDir: "tests",
  testMatch: "*.spec.ts",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  reporter: "dot",
  // Generous, since nothing here measures time.
  timeout: 180_000,
  expect: { timeout: 20_000 },
  use: { baseURL: ADDRESS, locale: "en-GB", serviceWorkers: "block" },
  projects: [
    { name: "unit", testMatch: "unit/*.test.ts" },
    {
      name: "phone",
      use: {
        viewport: { width: 400, height: 760 },
        hasTouch: true,
        isMobile: true,
        launchOptions: {
          executablePath: find("chromium"),
          // The browser itself looks up no host either.
          args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"],
        },
      },
    },
    {
      name: "firefox",
      // These tests emulate media or use Chromium's own protocol.
      grepInvert: /@chromium/,
      testMatch: (process.env.FIREFOX_SPECS ?? "*").split(",").map((name) => `${name}.spec.ts`),
      use: {
        viewport: { width: 1280, height: 860 },
        browserName: "firefox",
        // A stock Firefox, over WebDriver BiDi. Each version of Playwright needs the commands of a
        // recent one, so package.json pins the version that works with Firefox 157.
        channel: "moz-firefox",
        launchOptions: {
          executablePath: find("firefox"),
          // Otherwise each test starts several processes, which costs more than the test.
          firefoxUserPrefs: {
            "fission.autostart": false,
            "dom.ipc.processPrelaunch.enabled": false,
            "dom.ipc.processCount": 1,
            "dom.ipc.keepProcessesAlive.web": 1,
          },
        },
      },
    },
  ],
  webServer: {
    command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort`,
    cwd: import.meta.dirname,
    url: ADDRESS,
  },
});
