import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import type { Page } from "@playwright/test";

import { saved, SETUPS } from "./games";
import { expect, test } from "./site";

const WINDOWS = [
  { width: 320, height: 568 },
  { width: 360, height: 640 },
  { width: 844, height: 340 },
  { width: 1280, height: 720 },
];

async function expectNoSidewaysScroll(page: Page): Promise<void> {
  const overflow = (root: Element): number => root.scrollWidth - root.clientWidth;
  expect(await page.locator("html").evaluate(overflow)).toBe(0);
}

for (const game of [saved("jungle", []), saved("arimaa", SETUPS)]) {
  test(`${game.line.game} fits each window, in Chinese and English`, async ({ site, page }) => {
    await site.open(game);
    const { board } = site;
    for (const size of WINDOWS) {
      await page.setViewportSize(size);
      for (const language of ["zh-Hant", "en"]) {
        await site.id("language").selectOption(language);
        await expect(page.locator("html")).toHaveAttribute("lang", language);
        for (const part of [
          board,
          ...["show-rules", "undo", "new-game"].map((id) => site.id(id)),
        ]) {
          await expect(part).toBeInViewport({ ratio: 0.99 });
        }
        await expectNoSidewaysScroll(page);
      }
    }

    await page.setViewportSize({ width: 320, height: 568 });
    await page.evaluate(() => (document.documentElement.style.fontSize = "200%"));
    await page.locator("summary").click();
    await expectNoSidewaysScroll(page);
  });
}

test("a long status is read whole, and does not move the board", async ({ site, page }) => {
  await page.setViewportSize({ width: 320, height: 568 });
  await site.open(saved("arimaa", SETUPS));
  const before = await site.board.boundingBox();
  await site.tap("e7");
  await expect(site.status).toContainText("To push or pull the silver camel");
  expect(await site.status.evaluate((box) => box.scrollHeight - box.clientHeight)).toBe(0);
  expect(await site.board.boundingBox()).toEqual(before);
});

test("a double tap on Ready or New game is one action", async ({ site, page }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await site.open(saved("arimaa", []));
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await site.id("end-turn").dblclick();
  await expect(site.moves).toHaveCount(1);

  await page.clock.runFor(500);
  await site.id("new-game").dblclick();
  await expect(site.moves).toHaveCount(0);
  await page.clock.resume();
  await site.press("Play on");
  await expect(site.moves).toHaveCount(1);
});

test("a game can be played by keyboard", async ({ site, page }) => {
  await site.open(saved("jungle", []));
  const type = async (keys: string): Promise<void> => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await site.id("language").focus();
  await type("Tab");
  await expect(site.square("d2")).toBeFocused();
  await type("ArrowUp End Enter ArrowUp Space");
  await expect(site.moves).toHaveText(["g3g4"]);
  await type("Tab Enter");
  await expect(site.moves).toHaveCount(0);
  await expect(site.id("undo")).toBeFocused();
});

test("a Jungle game starts in under 1.5 MB, compressed", async ({ site, context }) => {
  const paths = new Set<string>();
  context.on("request", (request) => {
    const { protocol, pathname } = new URL(request.url());
    if (protocol === "http:") paths.add(pathname === "/" ? "/index.html" : pathname);
  });
  await site.open();
  await site.tap("g3g4");
  await expect(site.moves).toHaveCount(2);
  expect([...paths].join()).toMatch(/engine.*\.wasm/);
  const sizes = [...paths].map((path) => gzipSync(readFileSync(`dist${path}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(1.5e6);
});

test("a page whose rules do not load says so, and tries again", async ({ page }) => {
  await page.route(/rules.*\.wasm$/, (route) => route.abort(), { times: 1 });
  await page.goto("/");
  await expect(page.getByRole("status")).toContainText("The page could not be loaded");
  await page.getByRole("button", { name: "Try again" }).click();
  await expect(page.locator("#status")).toHaveText("Your move (Red)");
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page has the usual terms, and keeps a switch to English", async ({ site, page }) => {
    await site.open();
    const terms =
      "双人同屏 人机对弈 简单 普通 困难 执红先手 执蓝后手 悔棋 提示 无吃子 战绩 印度斗兽棋";
    for (const term of terms.split(" ")) await expect(site.id("page")).toContainText(term);
    await site.id("language").selectOption("en");
    await page.reload();
    await expect(site.id("undo")).toHaveText("Undo");
  });
});
