import { pacing, RED_WINS, saved, WOLF_EXPOSED } from "./games";
import { expect, test } from "./site";

test("the page opens into a game, with its terrain and pieces named", async ({ site, page }) => {
  await site.open();
  await expect(site.status).toHaveText("Your move (Red)");
  for (const [kind, count] of Object.entries({ water: 12, trap: 6, den: 2, piece: 16 })) {
    await expect(page.locator(`#board .${kind}`)).toHaveCount(count);
  }
  await expect(site.square("a3")).toHaveText("Elephant8");
  await expect(site.square("a3").locator("img")).not.toHaveJSProperty("naturalWidth", 0);
  await expect(site.square("a7")).toHaveAccessibleName("a7, blue rat, rank 1");
  await expect(site.square("d9")).toHaveAccessibleName("d9, empty, blue den");
  await expect(page.locator("#counts b")).toHaveText(["8", "0/50", "8"]);
});

test("taps pick, cancel and capture, and the marks and counts follow", async ({ site, page }) => {
  await site.open(saved("jungle", WOLF_EXPOSED));
  await expect(site.id("meter")).toContainText("9/50");
  await site.tap("c7");
  expect(await site.marked(".dot")).toEqual(["b7", "c8"]);
  expect(await site.marked(".ring")).toEqual(["d7"]);
  await expect(page.locator(".dot").first()).toHaveCSS("background-color", "rgb(255, 131, 0)");
  await expect(page.locator(".ring")).toHaveCSS("border-color", "rgb(230, 15, 30)");
  await site.tap("a4");
  expect(await site.marked(".dot, .ring")).toEqual([]);
  await site.tap("c7");
  await site.press("status");
  expect(await site.marked(".dot, .ring")).toEqual([]);

  await site.tap("c7d7");
  expect(await site.marked(".frame.last")).toEqual(["c7", "d7"]);
  await expect(page.locator(".frame.last").first()).toHaveCSS("border-color", "rgb(20, 99, 255)");
  await expect(page.locator("#counts b")).toHaveText(["7", "0/50", "8"]);
});

test("two players play a whole game, which counts only as played", async ({ site }) => {
  await site.open();
  await site.press("person");
  for (const id of ["easy", "hard", "side-0", "side-1"]) await expect(site.id(id)).toBeDisabled();
  await expect(site.id("undo")).toBeDisabled();
  await site.tap("g3g4 a7a6");
  await site.press("undo");
  await expect(site.moves).toHaveText(["g3g4"]);
  await site.press("undo");
  await expect(site.id("replay")).toBeHidden();

  await site.tap(...RED_WINS);
  await expect(site.status).toHaveText("Red wins: it entered the den");
  for (const id of ["undo", "hint"]) await expect(site.id(id)).toBeDisabled();
  await site.tap("a9a8");
  await expect(site.moves).toHaveText(RED_WINS);
  await site.expectResults(1, 0, 0, 0);
});

test("the fiftieth ply without a capture draws", async ({ site }) => {
  await site.open(saved("jungle", pacing(49), { opponent: "computer", side: 1 }));
  await site.tap("a9a8");
  await expect(site.status).toHaveText("Draw: too many plies without a capture");
  await expect(site.id("meter")).toContainText("50/50");
  await site.expectResults(1, 0, 0, 1);
});

test("a hint frames a move and plays nothing, until a move or an undo", async ({ site, page }) => {
  await site.open(saved("jungle", RED_WINS.slice(0, -1)));
  await site.press("hint");
  await expect(site.status).toHaveText("Hint: d8d9");
  expect(await site.marked(".frame.hint")).toEqual(["d8", "d9"]);
  await expect(page.locator(".frame.hint").first()).toHaveCSS("border-color", "rgb(10, 143, 53)");
  await expect(site.moves).toHaveCount(12);
  await site.tap("a3");
  await expect(page.locator(".frame.hint")).toHaveCount(2);
  await site.press("undo");
  await expect(page.locator(".frame.hint")).toHaveCount(0);

  await site.press("hint");
  await expect(site.status).toHaveText(/^Hint: /);
  await expect(page.locator(".frame.hint")).toHaveCount(2);
  await site.tap("a8a9");
  await expect(page.locator(".frame.hint")).toHaveCount(0);
});

test("house rules change the game, and are kept", async ({ site, page }) => {
  await site.open(saved("jungle", []));
  await page.locator("summary").click();
  await expect(site.square("f2")).toHaveText("Dog3");
  await site.press("dog_over_wolf");
  await expect(site.square("f2")).toHaveText("Dog4");
  await site.id("no_capture_limit").selectOption("20");
  await page.reload();
  await expect(site.id("rules-name")).toHaveText("Standard +2");
  await site.tap(...pacing(20));
  await expect(site.status).toContainText("Draw");

  await page.locator("summary").click();
  await site.id("preset").selectOption("leiden");
  await expect(site.id("rules-name")).toHaveText("Leiden");
  await expect(site.id("no_capture_limit")).toHaveValue("none");
});

test("a chase rule forbids a move and says so, and equals die together", async ({ site, page }) => {
  await site.open(saved("jungle", []));
  await page.locator("summary").click();
  await site.id("chase").selectOption("7-3");
  await site.id("leopard_jumps").selectOption("lengthwise");
  await site.press("equals_both_die");
  await expect(site.id("rules-name")).toHaveText("Standard +3");
  await expect(site.id("chase").locator("option")).toHaveText(["none", "7-3", "17-5", "both"]);

  await site.tap(...pacing(12));
  await expect(site.status).toHaveText("Red to move. Rule 7-3 forbids a1a2");
  await site.tap("a1");
  expect(await site.marked(".dot")).toEqual(["b1"]);
  await site.press("language");
  await expect(site.status).toHaveText("轮到红方。7-3 规则禁止走 a1a2");

  await site.tap("e3d3 c7d7 d3d4 d7d6 d4d5 d6d5");
  await expect(page.locator("#counts b")).toHaveText(["7", "0/50", "7"]);
  await expect(site.square("d5").locator(".piece")).toHaveCount(0);
});
