import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { extname } from "node:path";

import { expect, type Page, test as base } from "@playwright/test";

const FOLDER = "/any/folder/";
const TYPES: Record<string, string> = {
  ".html": "text/html",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

/** A plain web host. Each build that it publishes has other names, and the old files go. */
class Host {
  build = 1;
  private readonly server = createServer((request, response) => {
    this.file(request.url?.slice(FOLDER.length) || "index.html").then(
      ({ type, body }) =>
        response.writeHead(200, { "content-type": type, "cache-control": "no-store" }).end(body),
      () => response.writeHead(404).end(),
    );
  });

  get address(): string {
    return `http://127.0.0.1:${(this.server.address() as AddressInfo).port}${FOLDER}`;
  }

  start(): Promise<void> {
    return new Promise((resolve) => this.server.listen(0, "127.0.0.1", resolve));
  }

  stop(): void {
    this.server.close().closeAllConnections();
  }

  private async file(name: string): Promise<{ type: string; body: Buffer | string }> {
    const assets = `assets/${this.build}/`;
    const body = await readFile(`dist/${name.replace(/\?.*/, "").replace(assets, "assets/")}`);
    const type = TYPES[extname(name.replace(/\?.*/, ""))] ?? "application/octet-stream";
    if (!/^(sw\.js|index\.html)/.test(name)) return { type, body };
    const renamed = body.toString().replaceAll("assets/", assets);
    return { type, body: renamed.replaceAll('"revision":"', `"revision":"${this.build}`) };
  }
}

const test = base.extend<{ host: Host }>({
  serviceWorkers: "allow",
  host: async ({ page }, use) => {
    const host = new Host();
    await host.start();
    await page.goto(host.address);
    await expect
      .poll(() => page.evaluate(() => navigator.serviceWorker.controller !== null))
      .toBe(true);
    await use(host);
    host.stop();
  },
});

/** Has the computer make the first move of a game. */
async function expectEngine(page: Page, game: string): Promise<void> {
  await page.locator(`#${game}`).click();
  await page.locator("#easy").check();
  await page.locator("#side-1").check();
  await expect(page.locator("#moves li")).toHaveCount(1);
}

async function expectAnalysis(page: Page): Promise<void> {
  await page.locator("#analyse").click();
  await expect(page.locator("#options")).toHaveCount(0);
  await expect(page.locator("trapline-board")).toBeVisible();
}

test("after one visit, both games and the analysis work with the host gone", async ({
  page,
  host,
}) => {
  const { address } = host;
  host.stop();
  await expectEngine(page, "jungle");
  await page.goto(`${address}?from=a-link`);
  await expectEngine(page, "arimaa");
  await expectAnalysis(page);
});

test("a new build waits until no other tab needs the old one", async ({ page, context, host }) => {
  const script = (tab: Page) => tab.locator("script[type=module]");
  host.build = 2;
  const other = await context.newPage();
  await other.goto(host.address);
  const isWaiting = async (): Promise<boolean> =>
    (await navigator.serviceWorker.ready).waiting !== null;
  await expect.poll(() => other.evaluate(isWaiting)).toBe(true);
  await other.reload();
  await expectAnalysis(other);
  await expectEngine(page, "arimaa");
  await expect(script(other)).toHaveAttribute("src", /assets\/1\//);

  await page.close();
  await expect
    .poll(() => other.evaluate(async () => (await navigator.locks.query()).held?.length))
    .toBe(1);
  await other.reload({ waitUntil: "commit" });
  await expect(script(other)).toHaveAttribute("src", /assets\/2\//);
  await expect(other.locator("trapline-board")).toBeVisible();
});

test(
  "the browser finds the site fit to install",
  { tag: "@chromium" },
  async ({ page, context, host }) => {
    const browser = await context.newCDPSession(page);
    const { url, errors } = await browser.send("Page.getAppManifest");
    expect([url, errors]).toEqual([`${host.address}manifest.webmanifest`, []]);
    const { installabilityErrors } = await browser.send("Page.getInstallabilityErrors");
    // Each test has a private window, from which nothing can be installed.
    expect(
      installabilityErrors.map(({ errorId }) => errorId).filter((id) => id !== "in-incognito"),
    ).toEqual([]);
  },
);
