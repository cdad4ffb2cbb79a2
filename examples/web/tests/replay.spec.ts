import { RED_WINS, saved, WOLF_EXPOSED } from "./games";
import { expect, stored, test } from "./site";

/** Blue takes the wolf, and then walks into the den. */
const BLUE_WINS = [
  ...WOLF_EXPOSED,
  ..."c7d7 a1a2 d7d6 a2a1 d6d5 a1a2 d5d4 a2a1 d4d3 a1a2 d3d2 a2a1 d2d1".split(" "),
];

test("a replay goes by buttons, keys and moves, and takes no moves", async ({ site, page }) => {
  await site.hurry();
  await site.open(saved("jungle", BLUE_WINS.slice(0, -1)));
  await site.tap("d2d1");
  await site.id("replay").click();
  await expect(site.status).toHaveText("Replay: move 0 of 22");
  await expect(site.id("previous")).toBeDisabled();
  await site.tap("g3g4");
  await expect(site.square("g3")).toHaveAttribute("data-piece", "R");
  for (const key of ["ArrowRight", "ArrowRight", "ArrowLeft"]) await page.keyboard.press(key);
  await expect(site.status).toHaveText("Replay: move 1 of 22");
  await site.moves.getByText("c7d7").click();
  await site.press("Next");
  await expect(site.status).toHaveText("Replay: move 11 of 22");
  await expect(page.locator("#counts b")).toHaveText(["7", "1/50", "8"]);

  await site.press("Play");
  await expect(site.status).toHaveText("Blue wins: Red’s den was entered");
  await expect(site.id("auto")).toHaveText("Play");
  await site.press("Leave");
  await expect(site.id("new-game")).toBeVisible();
  await site.expectResults(1, 0, 0, 0);
});

test("a replay shows its own game's settings, and Back leaves it", async ({ site, page }) => {
  const old = saved("jungle", RED_WINS, {
    id: "old",
    opponent: "computer",
    level: "hard",
    side: 1,
  });
  old.line.rules = "leiden";
  await site.open(saved("arimaa", []), { finished: stored([old]) });
  await site.tap("e2 a1");
  await site.press("Replay");
  await site.press("End");
  await expect(site.status).toHaveText("You lost: Blue’s den was entered");
  for (const id of ["computer", "hard", "side-1"]) await expect(site.id(id)).toBeChecked();
  await expect(site.id("hard")).toBeDisabled();
  await expect(site.id("rules-name")).toHaveText("Leiden");
  await expect(site.id("results-jungle")).toContainText("Jungle");

  await site.back();
  await expect(site.square("a1")).toHaveAttribute("data-piece", "E");
  await page.goto("/#replay?saved=none");
  await expect(page.locator("main")).toContainText("This game is not in this browser");
});
