import { RED_WINS, saved, WOLF_EXPOSED } from "./games";
import { expect, stored, test } from "./site";

/** Blue takes the wolf, and then walks into the den. */
const BLUE_WINS = [
  ...WOLF_EXPOSED,
  ..."c7d7 a1a2 d7d6 a2a1 d6d5 a1a2 d5d4 a2a1 d4d3 a1a2 d3d2 a2a1 d2d1".split(" "),
];

test("a replay steps, plays by itself, and takes no moves", async ({ site, page }) => {
  await site.hurry();
  await site.open(saved("jungle", BLUE_WINS.slice(0, -1)));
  await site.tap("d2d1");
  await site.press("replay");
  await expect(site.status).toHaveText("Replay: move 0 of 22");
  await expect(site.id("previous")).toBeDisabled();
  await site.tap("g3g4");
  await expect(site.square("g3")).toHaveText("Rat1");
  await site.press("next", "next", "previous");
  expect(await site.marked(".frame.last")).toEqual(["c3", "d3"]);
  await expect(page.locator("#counts b")).toHaveText(["8", "1/50", "8"]);

  await site.press("auto");
  await expect(site.status).toHaveText("Blue wins: it entered the den");
  await expect(page.locator("#counts b")).toHaveText(["7", "12/50", "8"]);
  await expect(site.id("auto")).toHaveText("Play");
  await site.press("first", "leave");
  await expect(site.moves).toHaveText(BLUE_WINS);
  await site.expectResults(1, 0, 0, 0);
});

test("leaving a replay returns to the game as it was", async ({ site, page }) => {
  await site.open(saved("arimaa", []), { finished: stored([saved("jungle", RED_WINS)]) });
  await site.tap("e2 a1");
  await page.locator("#games button").click();
  await site.press("last");
  await expect(site.square("d9")).toHaveText("Wolf4");
  await site.press("leave");
  await expect(site.square("a1")).toHaveText("Elephant6");
});

test("the last 20 games are kept", async ({ site, page }) => {
  const old = Array.from({ length: 20 }, (_, n) =>
    saved("jungle", BLUE_WINS, { id: `old${n}.`, time: n }),
  );
  await site.open(saved("jungle", RED_WINS.slice(0, -1)), { finished: stored(old) });
  await site.tap("d8d9");
  await page.reload();
  await expect(page.locator("#games li")).toHaveCount(20);
  await expect(page.locator("#games li").first()).toContainText("Red wins");
  expect(await site.item("finished")).not.toContain("old0.");
});
