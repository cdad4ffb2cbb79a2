import { pacing, RED_WINS, saved, WOLF_EXPOSED } from "./games";
import { expect, test } from "./site";

test("two players play a whole game, which counts only as played", async ({ site, page }) => {
  await site.open();
  await expect(site.status).toHaveText("Your move (Red)");
  await expect(page.locator("#counts b")).toHaveText(["8", "0/50", "8"]);
  await site.id("person").check();
  for (const id of ["easy", "hard", "side-0", "undo"]) await expect(site.id(id)).toBeDisabled();
  await site.tap("g3g4 a7a6");
  await site.press("Undo");
  await expect(site.moves).toHaveText(["g3g4"]);
  await site.press("Undo");

  await site.tap(...RED_WINS);
  await expect(site.status).toHaveText("Red wins: Blue’s den was entered");
  await expect(page.locator(".controls button")).toHaveText(["Replay", "Review", "New game"]);
  await site.tap("a9a8");
  await expect(site.moves).toHaveText(RED_WINS);
  await site.expectResults(1, 0, 0, 0);
});

test("a refusal is explained, and a capture is told and counted", async ({ site, page }) => {
  await site.open(saved("jungle", WOLF_EXPOSED));
  await site.tap("c7c6");
  await expect(site.status).toContainText(/only.* rat/i);
  await site.id("language").selectOption("zh-Hant");
  await site.tap("c6");
  await expect(site.status).toContainText("鼠");
  await site.id("language").selectOption("en");
  await site.tap("d7");
  await expect(site.status).toHaveText("Red to move");
  await expect(page.locator("#steps li")).toHaveText([
    "The blue leopard moves from c7 to d7. The red wolf on d7 is captured.",
  ]);
  await expect(page.locator("#counts b")).toHaveText(["7", "0/50", "8"]);
});

test("a draw by no capture is announced from ten moves before", async ({ site }) => {
  const moves = pacing(50);
  await site.open(saved("jungle", moves.slice(0, 39)));
  await expect(site.status).toHaveText("Blue to move");
  await site.tap(...moves.slice(39, 40));
  await expect(site.status).toContainText("drawn after 10 more moves without a capture");
  await site.tap(...moves.slice(40, 49));
  await expect(site.status).toContainText("drawn unless this move captures or wins");
  await site.tap(...moves.slice(49));
  await expect(site.status).toHaveText("Draw: too many moves without a capture");
});

test("house rules keep their preset's name, and their warnings show", async ({ site, page }) => {
  await site.open(saved("jungle", []));
  await page.locator("summary").click();
  for (const id of ["elephant_takes_rat", "dog_over_wolf", "repetition_draw"]) {
    await site.id(id).check();
  }
  await expect(site.square("f2")).toHaveAccessibleName(/red dog, rank 4/);
  await site.tap(...pacing(4));
  await page.reload();
  await expect(site.id("rules-name")).toHaveText("Standard +3");
  await expect(site.status).toContainText("This position has come twice. A third time is a draw.");
  await site.tap(...pacing(3));
  await expect(site.status).toContainText("a8 to a9 would repeat a position a third time");

  await page.locator("summary").click();
  await site.id("preset").selectOption("leiden");
  await expect(site.id("no_capture_limit")).toHaveValue("none");
  await site.id("repetition_draw").uncheck();
  await site.id("chase").selectOption("7-3");
  await expect(site.id("rules-name")).toHaveText("Leiden +2");
  await site.press("Start the new game");
  await site.tap(...pacing(12));
  await expect(site.status).toHaveText("Red to move. The rule against chasing forbids a1 to a2.");
});

test("a hint is a sentence, and can be played", async ({ site }) => {
  await site.open(saved("jungle", RED_WINS.slice(0, -1), { opponent: "computer" }));
  await site.press("Hint");
  await expect(site.status).toHaveText("Hint: The red wolf moves from d8 to d9.");
  await expect(site.moves).toHaveCount(12);
  await site.press("Play hint");
  await expect(site.status).toHaveText("You won: Blue’s den was entered");
  await site.expectResults(1, 1, 0, 0);
});

test("an arrow key on the options replaces no game under way", async ({ site, page }) => {
  await site.open(saved("jungle", ["g3g4", "a7a6"], { opponent: "computer" }));
  await site.id("side-0").press("ArrowRight");
  await expect(site.id("waiting")).toContainText("These settings are for a new game");
  await page.keyboard.press("ArrowLeft");
  await expect(site.id("waiting")).toBeEmpty();
  await site.id("computer").press("ArrowRight");
  await site.press("Cancel");
  await expect(site.id("computer")).toBeChecked();
  await expect(site.moves).toHaveText(["g3g4", "a7a6"]);

  await site.id("side-1").check();
  await site.press("Start the new game");
  await expect(site.status).toHaveText("Your move (Blue)");
  await expect(site.moves).toHaveCount(1);
  await expect(site.id("undo")).toBeDisabled();
  await expect(page.locator("[data-square]").last()).toHaveAttribute("data-square", "a9");
});
