import { readFileSync } from "node:fs";

import { pacing, RED_WINS, saved, SETUPS } from "./games";
import { expect, stored, test } from "./site";

const RESULTS = stored([
  { device: "here", game: "jungle", played: 6, wins: 3, losses: 2, draws: 1 },
]);

test("a reload resumes each game, and a replaced one can be had back", async ({ site, page }) => {
  await site.open(saved("arimaa", SETUPS));
  await site.press("jungle", "person");
  await site.tap("g3g4 a7a6");
  await page.reload();
  await expect(site.moves).toHaveText(["g3g4", "a7a6"]);
  await site.press("new-game");
  await expect(site.moves).toHaveCount(0);
  await page.getByRole("button", { name: "Go back to it" }).click();
  await expect(site.moves).toHaveCount(2);
  await site.press("arimaa");
  await expect(site.moves).toHaveText(SETUPS);
});

test("a resumed game shows its latest move", async ({ site }) => {
  await site.open(saved("jungle", pacing(30)));
  await site.id("moves").scrollIntoViewIfNeeded();
  await expect(site.moves.last()).toBeInViewport();
});

test("storage of version 1 opens whole", async ({ site, page }) => {
  const items = readFileSync("tests/samples/storage-v1.json", "utf8");
  await site.open(undefined, JSON.parse(items) as Record<string, string>);
  await expect(page.locator("#counts b")).toHaveText(["16", "2", "16"]);
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await site.press("jungle");
  await expect(site.moves).toHaveText(["g3g4", "a7a6"]);
  await expect(site.id("meter")).toContainText("2/100");
  await expect(page.locator("#games li")).toHaveCount(1);
  await site.expectResults(1, 1, 0, 0);
  await expect(site.id("notices")).toBeEmpty();
});

const DAMAGED = {
  "cut off": stored(saved("jungle", RED_WINS)).slice(0, 60),
  "not an object": "null",
  "an illegal move": stored(saved("jungle", ["g3g4", "c7c6"])),
  "the other game": stored(saved("arimaa", [])),
};
for (const [fault, json] of Object.entries(DAMAGED)) {
  test(`a stored game that is ${fault} is set aside, and nothing else`, async ({ site }) => {
    await site.open(undefined, { "current.jungle": json, results: RESULTS });
    await expect(site.id("notices")).toContainText("damaged");
    await site.tap("g3g4");
    await expect(site.moves).toHaveCount(2);
    await site.expectResults(6, 3, 2, 1);
    expect(await site.item("current.jungle.damaged")).toBe(json);
  });
}

test("one damaged game in the list spares the others", async ({ site, page }) => {
  await site.open(undefined, { finished: stored([{ id: 3 }, saved("jungle", RED_WINS)]) });
  await expect(site.id("notices")).toContainText("damaged");
  await page.reload();
  await expect(page.locator("#games li")).toHaveCount(1);
  await expect(site.id("notices")).toBeEmpty();
});

test("data of a later version is left alone", async ({ site }) => {
  const results = stored("anything", 2);
  await site.open(saved("jungle", RED_WINS.slice(0, -1)), { results });
  await site.tap("d8d9");
  await expect(site.id("notices")).toContainText("later version");
  await site.expectResults(1, 0, 0, 0);
  expect(await site.item("results")).toBe(results);
});

test("with full storage, play goes on and the old data stays", async ({ site, page }) => {
  await site.open(saved("jungle", RED_WINS.slice(0, -1)), { results: RESULTS });
  await page.evaluate(() => {
    for (let size = 2 ** 22, key = 0; size >= 1; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await site.tap("d8d9");
  await expect(site.id("notices")).toContainText("storage is full");
  await site.expectResults(7, 3, 2, 1);
  expect(readFileSync(await site.download("export"), "utf8")).toContain("d8d9");
  await page.reload();
  await expect(site.moves).toHaveCount(12);
});

test("with blocked storage, play goes on", async ({ site, page }) => {
  await page.addInitScript(() => {
    const get = (): never => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperty(window, "localStorage", { get });
  });
  await site.open();
  await expect(site.id("notices")).toContainText("blocks storage");
  await page.getByRole("button", { name: "Dismiss" }).click();
  await site.press("person");
  await site.tap(...RED_WINS);
  await site.expectResults(1, 0, 0, 0);
});
