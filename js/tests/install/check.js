/** Installs the packed file that PACKED names outside the checkout, and uses it as users do. */

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { after, describe, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";

import * as vite from "vite";

import { BROWSERS, launch, open, serve } from "../browser.js";
import { file } from "../support.js";

const MOST_COMPRESSED_BYTES = 200_000;

const root = mkdtempSync(join(tmpdir(), "trapline-"));
process.on("exit", () => rmSync(root, { recursive: true }));
const run = (...words) => execFileSync(words[0], words.slice(1), { cwd: root, stdio: "inherit" });

cpSync(new URL("project", import.meta.url), root, { recursive: true });
writeFileSync(join(root, "package.json"), '{ "private": true, "type": "module" }');
writeFileSync(join(root, "manual.html"), /```html\n(.*?)```/s.exec(file("docs/javascript.md"))[1]);
run("npm", "install", "--offline", "--no-audit", "--no-fund", resolve(process.env.PACKED));
await vite.build({ root, logLevel: "warn" });

const SERVERS = {
  "a plain page": () => serve(root),
  "Vite's build": () => serve(join(root, "dist")),
  "Vite's server": async () => {
    const server = await vite.createServer({ root, server: { host: "127.0.0.1" } });
    await server.listen();
    return { address: server.resolvedUrls.local[0], close: () => server.close() };
  },
};

const loaded = (page) =>
  page.evaluate(() => performance.getEntriesByType("resource").map((entry) => entry.name));

/** The modules and weights that a page has loaded, without a bundler's additions to their names. */
async function assets(page) {
  const names = (await loaded(page)).map((url) => /\/([a-z]+)[^/]*\.(wasm|bin)\b/.exec(url)?.[1]);
  return names.filter(Boolean).sort();
}

test("in Node", async () => {
  const uses = await import(pathToFileURL(join(root, "uses.js")));

  // A file that is missing or wrong fails one search, and is loaded again for the next.
  const path = join(root, "node_modules/trapline/dist/jungle.bin");
  const weights = readFileSync(path);
  rmSync(path);
  await assert.rejects(uses.bestMove(), { code: "ENOENT" });
  writeFileSync(path, "<title>Please log in</title>");
  await assert.rejects(uses.bestMove(), { reason: "weights" });
  writeFileSync(path, weights);

  assert.equal(await uses.stoppedSearch(), "AbortError");
  assert.equal(await uses.bestMove(), "d7d8");
  assert.deepEqual([await uses.arimaaSetup(), await uses.fault()], [16, "blunder"]);
});

test("the types serve a strict program", () => {
  const tsc = new URL(import.meta.resolve("typescript/bin/tsc")).pathname;
  writeFileSync(join(root, "board.ts"), 'export { TraplineBoard } from "trapline/board";');
  const flags = ["--strict", "--checkJs", "--noEmit", "--module", "nodenext"];
  run(process.execPath, tsc, ...flags, "uses.js", "board.ts");
});

for (const name of BROWSERS) {
  describe(`in ${name}`, () => {
    let launched;
    const browser = () => (launched ??= launch(name));
    after(async () => (await launched)?.close());

    for (const [way, start] of Object.entries(SERVERS)) {
      test(`from ${way}`, async (context) => {
        const server = await start();
        context.after(server.close);
        const page = await open(await browser(), server.address);
        const use = (what) => page.evaluate((what) => window.uses[what](), what);
        // A selector would miss a change that is only in a shadow root.
        await page.waitForFunction(() =>
          document
            .querySelector("trapline-board")
            .shadowRoot?.querySelector("[data-square=d7][data-piece=C]"),
        );
        assert.deepEqual(await assets(page), ["rules"]);
        assert.equal(await use("bestMove"), "d7d8");
        assert.deepEqual(await assets(page), ["engine", "jungle", "rules"]);
        assert.deepEqual([await use("arimaaSetup"), await use("fault")], [16, "blunder"]);

        await server.close();
        assert.deepEqual(
          [await use("stoppedSearch"), await use("bestMove")],
          ["AbortError", "d7d8"],
        );
        assert.deepEqual(page.errors, []);
        await page.close();
      });
    }

    test("the manual's page runs, and the rules and the board are small", async (context) => {
      const server = await serve(root);
      context.after(server.close);
      const page = await open(await browser(), `${server.address}manual.html`);
      await page.waitForFunction(() => document.body.textContent === "24");

      await page.goto(server.address);
      await page.waitForFunction(() => window.uses);
      const paths = (await loaded(page)).map((url) => new URL(url).pathname);
      const own = paths.filter((path) => path.includes("/trapline/"));
      const bytes = own.reduce((sum, path) => sum + gzipSync(readFileSync(root + path)).length, 0);
      context.diagnostic(`the rules and the board take ${bytes} bytes under gzip`);
      assert.ok(own.length >= 3 && bytes <= MOST_COMPRESSED_BYTES, `${bytes} bytes`);
    });
  });
}
