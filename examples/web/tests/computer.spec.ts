import { RED_WINS, saved, SETUPS } from "./games";
import { expect, test } from "./site";
import { Workers } from "./worker";

const AGAINST = { opponent: "computer" } as const;

test("a loss is told where the player can see it", async ({ site, page }) => {
  const workers = await Workers.of(page, "hold");
  const terms = { ...AGAINST, level: "normal", side: 1 } as const;
  await site.open(saved("jungle", RED_WINS.slice(0, -1), terms));
  await page.setViewportSize({ width: 360, height: 640 });
  await site.id("results-jungle").scrollIntoViewIfNeeded();
  await workers.release();
  await expect(site.status).toHaveText("You lost: Blue’s den was entered");
  await expect(site.status).toBeInViewport({ ratio: 0.9 });
  await site.expectResults(1, 0, 1, 0);
});

test("an answer is dropped once its position has gone", async ({ site, page }) => {
  const workers = await Workers.of(page, "hold");
  await site.hurry();
  await site.open(saved("jungle", [], AGAINST));
  for (const action of ["Undo", "New game"]) {
    await site.tap("g3g4");
    await expect(site.status).toHaveText(/^The computer is/);
    await workers.expectHeld(1);
    await site.press(action);
    await workers.release();
    await expect(site.status).toHaveText("Your move (Red)");
    await expect(site.moves).toHaveCount(0);
  }

  // The computer waits while another screen is open.
  await site.tap("g3g4");
  await workers.expectHeld(1);
  await site.moves.first().click();
  await workers.release();
  await site.press("Leave");
  await expect(site.moves).toHaveText(["g3g4"]);
  await workers.release();
  await expect(site.moves).toHaveCount(2);

  await site.press("Hint");
  await workers.expectHeld(1);
  await site.press("Undo");
  await workers.release();
  await expect(site.status).toHaveText("Your move (Red)");
});

test("a game counts at the easiest level that has moved in it", async ({ site, page }) => {
  await site.hurry();
  await site.open();
  await site.id("easy").check();
  await site.tap("g3g4");
  await expect(site.moves).toHaveCount(2);
  await site.id("hard").check();
  await site.tap("g4g5");
  await expect(site.moves).toHaveCount(4);
  await page.reload();
  await expect(site.id("hard")).toBeChecked();
  await expect(site.id("counts-as")).toContainText("counts as Easy");
  await site.moves.last().click();
  await expect(site.id("easy")).toBeChecked();
  await site.press("Leave");

  // With all its moves taken back, Easy has played no part.
  await site.press("Undo");
  await site.press("Undo");
  await expect(site.moves).toHaveCount(0);
  await expect(site.id("counts-as")).toBeHidden();
});

test("a failed worker can be asked again, for a move or a hint", async ({ site, page }) => {
  const workers = await Workers.of(page, "fail");
  await site.open(saved("arimaa", [...SETUPS, "Ee2n"], AGAINST));
  await expect(site.status).toContainText("The computer could not think");
  await workers.set("pass");
  await site.press("Try again");
  await expect(site.status).toHaveText("Your move (Gold)");

  await workers.set("fail");
  await site.press("Hint");
  await expect(site.status).toContainText("The computer could not think");
  await workers.set("pass");
  await site.press("Try again");
  await expect(site.status).toHaveText(/^Hint/);
});

test("an engine that never loads can be asked again", async ({ site, page }) => {
  await page.clock.install();
  let fetches = 0;
  await page.route(/engine.*\.wasm$/, (route) => (fetches++ ? route.continue() : undefined));
  await site.open(saved("jungle", ["g3g4"], AGAINST));
  await expect.poll(() => fetches).toBe(1);
  await page.clock.fastForward(10_000);
  await expect(site.status).toContainText("The computer is slow to start");
  await site.press("Try again");
  await expect(site.status).toHaveText("Your move (Red)");
});
