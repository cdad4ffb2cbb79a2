import type { Page } from "@playwright/test";

import { RED_WINS, saved, SETUPS } from "./games";
import { database, expectImport, exported, rows, sample, settled, type Stores } from "./library";
import { expect, stored, test } from "./site";

const ALMOST_WON = RED_WINS.slice(0, -1);

function items(name: string): Record<string, string> {
  return JSON.parse(sample(name)) as Record<string, string>;
}

/** Makes every write to the database fail, in this tab, until the returned function is called. */
async function fill(page: Page): Promise<() => Promise<void>> {
  const refuse = (): void => {
    const put = Reflect.get(IDBObjectStore.prototype, "put");
    IDBObjectStore.prototype.put = function (...entry) {
      if (!sessionStorage.getItem("has room")) throw new DOMException("", "QuotaExceededError");
      return put.apply(this, entry);
    };
  };
  await settled(page);
  await page.addInitScript(refuse);
  await page.evaluate(refuse);
  return () => page.evaluate(() => sessionStorage.setItem("has room", "yes"));
}

test("a game or a setup that is replaced can still be opened, until it is deleted", async ({
  site,
  page,
}) => {
  await site.open(saved("jungle", ["g3g4", "a7a6"]));
  await site.id("new-game").click();
  await site.tap("a3a4");
  await page.getByText("House rules").click();
  await page.getByLabel("The elephant takes the rat").check();
  await site.id("start").click();
  await site.tap("c3d3");
  await site.id("computer").check();
  await site.id("start").click();
  await site.id("arimaa").click();
  await site.tap("e2a1");
  await site.id("new-game").click();
  await page.reload();

  await site.id("all-games").click();
  await expect(rows(page)).toContainText([
    "Arimaa",
    "Standard +1",
    "after 1 move",
    "after 2 moves",
  ]);
  await rows(page).first().getByRole("button", { name: "Play on" }).click();
  await expect(site.square("a1")).toHaveAttribute("data-piece", "E");
  await rows(page).last().getByRole("button", { name: "Play on" }).click();
  await expect(site.moves).toHaveText(["g3g4", "a7a6"]);

  await rows(page).last().getByRole("button", { name: "Delete" }).click();
  await page.getByRole("button", { name: "Delete for good" }).click();
  await expect(site.moves).toHaveCount(0);
  await settled(page);
  await page.reload();
  await expect(site.id("all-games")).toHaveText("All games (3)");
});

test("a tab that only looks on writes nothing back, and follows the game", async ({
  site,
  page,
}) => {
  await site.open();
  const other = await site.another();
  await other.id("person").check();
  await other.tap("g3g4");
  await settled(other.page);
  await site.id("jungle").click();
  await expectImport(page, sample("export-v1"), "Imported");
  await page.reload();
  await expect(site.moves).toHaveText(["g3g4"]);
  await site.tap("g7g6");
  await expect(other.moves).toHaveText(["g3g4", "g7g6"]);
  await other.expectResults(1, 1, 0, 0);
});

test("tabs that do not hear of each other lose no game, and count each once", async ({
  site,
  page,
  context,
}) => {
  await context.addInitScript(() => (BroadcastChannel.prototype.postMessage = () => {}));
  const second = saved("jungle", ALMOST_WON, { id: "second", time: 1 });
  await site.open(saved("jungle", ALMOST_WON), { finished: stored([second]) });
  const other = await site.another();
  for (const tab of [site, other]) await tab.tap("d8d9");
  await settled(other.page);
  await other.expectResults(1, 0, 0, 0);

  // The second game ends in one way here, and in another there.
  for (const tab of [site, other]) await tab.press("Play on");
  await site.tap("d8d9");
  await other.tap("g3g4 a9a8 d8d9");
  await settled(other.page);
  await page.reload();
  await expect(site.moves).toHaveText(RED_WINS);
  await site.expectResults(2, 0, 0, 0);
  await expect(rows(page)).toHaveCount(3);
  await expect(rows(page).filter({ hasText: "not counted" })).toHaveCount(1);
});

test("with full storage, games show as unsaved until there is room", async ({ site, page }) => {
  await site.open(saved("jungle", ALMOST_WON));
  const makeRoom = await fill(page);
  await site.tap("d8d9");
  await site.id("new-game").click();
  await site.tap("g3g4");
  await expect(site.id("storage")).toContainText("2 games are not saved. Storage is full");
  await expectImport(
    page,
    sample("export-v1"),
    "Nothing was imported from games.json. Storage is full",
  );
  expect(await exported(site)).toContain("d8d9");

  await page.reload();
  await expect(rows(page)).toContainText(["Not saved", "Not saved"]);
  await makeRoom();
  await expect(site.id("storage")).toBeEmpty();
  await settled(page);
  await page.reload();
  await expect(rows(page)).toHaveCount(2);
  await site.expectResults(1, 0, 0, 0);
});

test(
  "a real quota refuses an import whole, and play goes on",
  { tag: "@chromium" },
  async ({ site, page, context, baseURL }) => {
    const browser = await context.newCDPSession(page);
    await browser.send("Storage.overrideQuotaForOrigin", {
      origin: baseURL ?? "",
      quotaSize: 200_000,
    });
    await site.open(saved("jungle", ["g3g4"]));
    const file = JSON.parse(sample("export-v2")) as { analyses: { text: string }[] };
    for (const analysis of file.analyses)
      analysis.text += Array.from({ length: 50_000 }, Math.random).join();
    await expectImport(
      page,
      JSON.stringify(file),
      "Nothing was imported from games.json. Storage is full",
    );
    await site.tap("a7a6");
    await settled(page);
    await expect(rows(page)).toContainText(["after 2 moves"]);
    await expect(rows(page)).toHaveCount(1);
  },
);

test("with no storage at all, play, import and export go on", async ({ site, page }) => {
  await page.addInitScript(() => {
    const get = (): never => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "sessionStorage", "indexedDB", "BroadcastChannel"]) {
      Object.defineProperty(window, name, { get });
    }
  });
  await page.goto("/");
  await expect(site.id("storage")).toContainText("blocks storage");
  await site.id("person").check();
  await site.tap("a3a4");
  await expectImport(page, sample("export-v1"), "None of this is saved");
  await expect(site.id("storage")).toContainText("4 games are not saved");
  expect(await exported(site)).toContain("a3a4");
});

test("storage of version 1 opens whole, and stays as it was", async ({ site, page }) => {
  await site.open(undefined, items("storage-v1"));
  await expect(page.locator("html")).toHaveAttribute("lang", "zh-Hans");
  await expect(site.moves).toHaveText(SETUPS);
  await expect(site.square("e4")).toHaveAttribute("data-piece", "E");
  await site.id("jungle").click();
  await site.tap("a3a4");
  await settled(page);
  await page.reload();
  await expect(site.moves).toHaveText(["g3g4", "a7a6", "a3a4"]);
  await expect(rows(page)).toHaveCount(3);
  await site.expectResults(1, 1, 0, 0);
  await expect(site.id("storage")).toBeEmpty();
  expect(await page.evaluate(() => localStorage.getItem("trapline.current.jungle"))).toBe(
    items("storage-v1")["current.jungle"],
  );
});

test("damage is told once, spares the sound games, and is never destroyed", async ({
  site,
  page,
}) => {
  const old = { ...items("storage-v1-set-aside"), "current.jungle": stored("anything", 2) };
  await site.open(undefined, old);
  await expect(site.square("a1")).toHaveAttribute("data-piece", "E");
  await expect(site.id("storage")).toContainText("2 stored items are damaged");
  await site.id("storage").getByRole("button").click();
  await settled(page);
  await page.reload();
  await expect(rows(page)).toHaveCount(4);
  await expect(site.id("storage")).toBeEmpty();

  const wrecked = { id: "a888c3f0348ad847", line: "wrecked" };
  await database(page, { games: { [wrecked.id]: [wrecked] }, settings: { arimaa: 7 } });
  await page.reload();
  await expect(site.id("storage")).toContainText("3 stored items are damaged");
  await expect(rows(page)).toHaveCount(3);
  await expectImport(page, sample("export-v1"), "3 new games");
  expect((await database(page)).games?.[wrecked.id]).toMatchObject([{ side: 0 }, wrecked]);
  expect(await exported(site)).toContain("wrecked");
});

test("storage of version 2 opens whole, and that of a later version is left alone", async ({
  site,
  page,
}) => {
  const stores = JSON.parse(sample("storage-v2")) as Stores;
  await page.goto("/#games");
  await expect(site.id("games")).toBeVisible();
  await database(page, stores);
  await page.reload();
  await expect(rows(page)).toHaveCount(6);
  await site.expectResults(2, 1, 0, 0, 0, 0, 0, 0);
  await expect(site.id("storage")).toBeEmpty();

  await page.evaluate(
    () =>
      void (indexedDB.open("trapline", 3).onsuccess = ({ target }) =>
        (target as IDBOpenDBRequest).result.close()),
  );
  await rows(page).first().getByRole("button", { name: "Play on" }).click();
  await expect(site.id("storage")).toContainText("A later version");
  expect(await database(page)).toEqual(stores);
});
