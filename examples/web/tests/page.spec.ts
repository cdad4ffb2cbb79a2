import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

import { saved, SETUPS } from "./games";
import { expect, test } from "./site";

for (const game of [saved("jungle", []), saved("arimaa", SETUPS)]) {
  test(`${game.line.game} fits the screen in both languages`, async ({ site, page }) => {
    await site.open(game);
    for (const language of ["en", "zh-Hans"]) {
      await expect(page.locator("html")).toHaveAttribute("lang", language);
      for (const id of ["language", "counts", "frame", "undo", "new-game"]) {
        await expect(site.id(id)).toBeInViewport({ ratio: 0.999 });
      }
      await expect(page.locator("html")).toHaveJSProperty(
        "scrollWidth",
        page.viewportSize()?.width,
      );
      await site.press("language");
    }
  });
}

test("a game can be played by keyboard", async ({ site, page }) => {
  await site.open(saved("jungle", []));
  const type = async (keys: string): Promise<void> => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await type("Tab Tab Tab Tab Tab");
  await expect(site.square("d2")).toBeFocused();
  await type("ArrowUp End Enter");
  await expect(site.square("g3")).toHaveAttribute("aria-selected", "true");
  await expect(site.square("g4")).toHaveAccessibleName("g4, empty, move here");
  await type("Escape");
  await expect(site.square("g3")).toHaveAttribute("aria-selected", "false");
  await type("Space ArrowUp Enter");
  await expect(site.id("spoken")).toHaveText("Last move: g3g4.");
  await type("Tab Enter");
  await expect(site.moves).toHaveCount(0);
  await expect(site.square("g4")).toBeFocused();
});

test("the rules page explains both games", async ({ site, page }) => {
  await site.open();
  await site.press("show-rules");
  await expect(page.getByRole("dialog").locator("h3")).toHaveText(["Jungle", "Arimaa"]);
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
});

test("a Jungle game starts in under 2 MB, compressed", async ({ site, context }) => {
  const paths = new Set(["/index.html"]);
  context.on("request", (request) => paths.add(new URL(request.url()).pathname));
  await site.open();
  await site.tap("g3g4");
  await expect(site.moves).toHaveCount(2);
  paths.delete("/");
  expect([...paths].join()).toMatch(/\.wasm.*worker/);
  const sizes = [...paths].map((path) => gzipSync(readFileSync(`dist${path}`)).length);
  expect(sizes.reduce((sum, size) => sum + size)).toBeLessThan(2e6);
});

test.describe("in a Chinese browser", () => {
  test.use({ locale: "zh-CN" });

  test("the page has the usual terms, and keeps a switch to English", async ({ site, page }) => {
    await site.open();
    const terms =
      "双人同屏 人机对弈 简单 普通 困难 执红先手 执蓝后手 悔棋 提示 复盘 无吃子 战绩 兽穴 陷阱 印度斗兽棋";
    for (const term of terms.split(" ")) await expect(site.id("page")).toContainText(term);
    await expect(site.square("a3")).toHaveText("象8");
    await site.press("language");
    await page.reload();
    await expect(site.id("undo")).toHaveText("Undo");
  });
});
