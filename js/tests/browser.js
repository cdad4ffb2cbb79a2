/** Browsers, and a server of files for them. */

import { once } from "node:events";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";

import puppeteer from "puppeteer-core";

export const BROWSERS = ["chromium", "firefox"];

/** Generous, since no test measures time. */
const TIMEOUT = 180_000;
const TYPES = { ".html": "text/html; charset=utf-8", ".js": "text/javascript", ".css": "text/css" };

/** Starts the browser that the variable CHROMIUM or FIREFOX gives, or else the one on the path. */
export function launch(name) {
  const folders = process.env.PATH.split(delimiter);
  const onPath = folders.flatMap((folder) => [join(folder, name), join(folder, `${name}-esr`)]);
  const executablePath = process.env[name.toUpperCase()] ?? onPath.find(existsSync);
  const options = { executablePath, timeout: TIMEOUT, protocolTimeout: TIMEOUT };
  if (name === "firefox") return puppeteer.launch({ ...options, browser: "firefox" });
  const args = ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server"];
  if (process.getuid?.() === 0) args.push("--no-sandbox");
  return puppeteer.launch({ ...options, args });
}

/** Opens an address in a new page. `page.errors` collects what its scripts throw. */
export async function open(browser, address) {
  const page = Object.assign(await browser.newPage(), { errors: [] });
  page.setDefaultTimeout(TIMEOUT);
  page.on("pageerror", (error) => page.errors.push(error.message));
  await page.goto(address);
  return page;
}

/** Serves a folder on loopback, with nothing cached. Gives its `address` and `close`. */
export async function serve(folder) {
  const server = createServer(async (request, response) => {
    const path = new URL(request.url, "file:").pathname.replace(/\/$/, "/index.html");
    const body = await readFile(join(folder, path)).catch(() => null);
    const type = TYPES[extname(path)] ?? "application/octet-stream";
    response.writeHead(body ? 200 : 404, { "content-type": type, "cache-control": "no-store" });
    response.end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const close = () => server.close().closeAllConnections();
  return { address: `http://127.0.0.1:${server.address().port}/`, close };
}
