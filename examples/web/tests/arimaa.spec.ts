import { saved, SETUPS } from "./games";
import { expect, test } from "./site";

test("two players set up and play to a goal, taking back on the way", async ({ site }) => {
  await site.hurry();
  await site.open();
  await site.press("Arimaa");
  await site.id("person").check();
  await site.tap("d2 b1 e2 a1");
  await site.press("Step back");
  await expect(site.square("e2")).toHaveAttribute("data-piece", "E");
  await site.press("Ready");
  await site.press("Undo");
  await expect(site.moves).toHaveCount(0);
  await expect(site.square("b1")).toHaveAttribute("data-piece", "M");
  await site.press("Ready");
  await site.press("Ready");

  // A piece that has stepped stays picked up, so one tap takes it on.
  await site.tap("h2 h3 h4 h5 h6");
  await expect(site.id("meter")).toHaveText("Steps left 0");
  await site.press("Step back");
  await site.press("End turn");
  for (const turn of ["g7 g6 f6 e6 e5", "a2 a3", "h7 g7 g6 h8 h7 g7"]) {
    await site.tap(turn);
    await site.press("End turn");
  }
  await site.tap("h5 h6 h7 h8");
  await expect(site.status).toContainText("End the turn to win");
  await site.press("End turn");
  await expect(site.status).toHaveText("Gold wins: a rabbit reached the goal");
  await site.expectResults(1, 0, 0, 0);
});

test("a turn says what it needs, and outlasts a reload at any step", async ({ site, page }) => {
  await site.open(saved("arimaa", [...SETUPS, "Ee2n Ee3n Ee4n Ee5n", "ra7s"]));
  await site.tap("e6 e5 e6");
  await site.press("End turn");
  await expect(site.status).toContainText(/change/);
  await site.press("Undo");

  await site.tap("e6 e5 e7 e6 e6 d6");
  await page.reload();
  await expect(site.status).toContainText(/push.* e6/);
  await site.tap("e5 e6");
  await page.reload();
  await expect(site.id("meter")).toHaveText("Steps left 0");
  await expect(site.moves).toHaveCount(4);
  await site.press("End turn");
  await expect(site.moves.last()).toHaveText("Ee6s me7s me6w Ee5n");
  await expect(page.locator("#steps li")).toHaveText([
    "The gold elephant moves from e6 to e5.",
    "The silver camel is pulled from e7 to e6.",
    "The silver camel is pushed from e6 to d6.",
    "The gold elephant moves from e5 to e6.",
  ]);
  const isCut = (move: Element): boolean => move.scrollWidth > move.clientWidth;
  for (const move of await site.moves.all()) expect(await move.evaluate(isCut)).toBe(false);
});

test("a hint arranges a setup, and goes on from the steps made", async ({ site, page }) => {
  await site.hurry();
  await site.open(saved("arimaa", SETUPS.slice(0, 1)));
  await site.tap("a8 d7");
  await site.press("Hint");
  await site.press("Play hint");
  await expect(site.square("a8")).not.toHaveAttribute("data-piece", "e");
  await expect(site.moves).toHaveCount(1);
  await site.press("Ready");

  await site.tap("a2 a3");
  await site.press("Hint");
  await expect(site.status).toHaveText(/^Hint, step 2: The gold \w+ moves from/);
  await expect(page.locator("#steps s")).toHaveText(["The gold rabbit moves from a2 to a3."]);
  const words = await page.locator("#steps li").allInnerTexts();
  await site.press("Play hint");
  await expect(site.moves.last()).toHaveText(/^Ra2n /);
  await expect(page.locator("#steps h2")).toHaveText("Gold’s last move");
  await expect(page.locator("#steps li")).toHaveText(words);
});

test("the computer's turn is shown by steps, and can be seen again", async ({ site, page }) => {
  await site.open(saved("arimaa", SETUPS, { opponent: "computer", level: "normal" }));
  await site.tap("e2 e3");
  await site.press("End turn");
  await expect(site.moves).toHaveCount(4);
  await expect(site.status).toHaveText("Your move (Gold)");
  const steps = (await site.moves.last().innerText()).match(/[a-h]\d[nesw]/g) ?? [];
  await expect(page.locator("#steps li")).toContainText(steps.map((it) => it.slice(0, 2)));

  // A step then lasts longer than the test, which finds the board in the middle of the turn.
  await page.evaluate(() => document.body.style.setProperty("--trapline-step-time", "999s"));
  await site.press("Show again");
  await expect(site.status).toHaveText("Showing the move…");
});

test("either side can give a handicap", async ({ site, page }) => {
  await site.hurry();
  await site.open();
  await site.press("Arimaa");
  await page.locator("summary").click();
  await site.id("handicap").check();
  await site.tap("d2 d4");
  await site.press("Ready");
  await expect(site.moves).toHaveText([SETUPS[0]?.replace("Md2 ", "") ?? ""]);

  await expect(site.status).toContainText("The computer’s setup");
  await site.tap((await page.locator("[data-piece=e]").getAttribute("data-square")) ?? "", "d5");
  await site.press("Ready");
  await page.reload();
  await expect(site.status).toHaveText("Your move (Gold)");
  await expect(page.locator("#counts b")).toHaveText(["15", "4", "15"]);
  await expect(page.locator("[data-piece=e], [data-piece=M]")).toHaveCount(0);
});
