import { currentMove, expectPieces, paste, rows, visit } from "./analysis";
import { RED_WINS, saved, SETUPS } from "./games";
import { expect, test } from "./site";

test("variations are made by moving either side, and survive a reload", async ({ site, page }) => {
  await visit(site, { game: "jungle" });
  await site.tap("g3g4", "a7a6", "g4g5");
  await site.press("Back", "Back");
  await site.tap("g7g6", "a3a4");
  const withVariation = ["1. g3g4a7a6", "1... g7g62. a3a4", "2. g4g5"];
  await expect(rows(site)).toHaveText(withVariation);

  await expect(page).toHaveURL(/ply=3&via=1-1.*id=/);
  await page.reload();
  await expect(rows(site)).toHaveText(withVariation);
  await expect(currentMove(site)).toHaveText("2. a3a4");
  await expect(site.square("a4")).toHaveAttribute("data-piece", "E");

  await site.press("Make main line");
  await expect(rows(site)).toHaveText(["1. g3g4g7g6", "1... a7a62. g4g5", "2. a3a4"]);
  await page.keyboard.press("ArrowLeft");
  await site.press("Delete from here");
  await expect(rows(site)).toHaveText(["1. g3g4a7a62. g4g5"]);
  await site.press("Undo");
  await expect(rows(site)).toHaveCount(3);

  // The list is one stop for the keyboard, and the focus follows the move.
  await currentMove(site).focus();
  await page.keyboard.press("ArrowDown");
  await page.keyboard.press("End");
  await expect(page.getByRole("button", { name: "variation, 2. g4g5" })).toBeFocused();
  await page.keyboard.press("Home");
  await expect(site.square("g3")).toHaveAttribute("data-piece", "R");

  // The game that is being played is left alone, and Analyse comes back to this work.
  await site.press("Jungle");
  await expect(site.square("g3")).toHaveAttribute("data-piece", "R");
  await site.id("analyse").click();
  await expect(rows(site)).toHaveCount(3);
});

test("two tabs work on one analysis", async ({ site, page, context }) => {
  await visit(site, { game: "jungle" });
  await site.tap("g3g4");
  await expect(page).toHaveURL(/id=/);
  const other = await context.newPage();
  await other.goto(page.url());
  await other.locator("#comment").fill("The rat sets out.");
  await page.bringToFront();
  await expect(rows(site)).toHaveText(["1. g3g4The rat sets out."]);
  await site.tap("a7a6");
  await expect(other.locator("#tree p")).toHaveText(["1. g3g4The rat sets out.a7a6"]);
});

test("Arimaa is analysed from its setups, step by step", async ({ site, page }) => {
  await visit(site, { game: "arimaa" });
  await site.press("Ready", "Ready");
  await expect(page.locator("#tree button")).toHaveText([`1g ${SETUPS[0]}`, `1s ${SETUPS[1]}`]);
  await site.tap("e2e3", "e3e4", "e4e5", "e5d5");
  await expect(currentMove(site)).toHaveText("2g Ee2n Ee3n Ee4n Ee5w");

  // A slip in the fourth step leaves no variation behind.
  await site.press("Step back");
  await expect(page).toHaveURL(/steps=Ee2n\+Ee3n\+Ee4n&/);
  await page.reload();
  await expect(site.square("e5")).toHaveAttribute("data-piece", "E");
  await site.press("End turn");
  await expect(rows(site)).toHaveCount(1);
  await expect(currentMove(site)).toHaveText("2g Ee2n Ee3n Ee4n");
  await site.press("End turn");
  await expect(site.status).toHaveClass("warning");
});

test("the engine shows its lines and who is ahead, for either side", async ({ site, page }) => {
  await page.route("**/engine*.wasm", (route) => route.fulfill({ body: "" }), { times: 1 });
  await page.goto("/#analysis?game=jungle&position=7/7/3C3/7/7/7/7/7/l6+w");
  await expect(site.id("engine")).toContainText("The engine could not think");
  await site.press("Try again");

  const [bar, lines] = [page.getByRole("meter"), page.locator("#lines button")];
  await expect(lines.first()).toContainText("Red wins in 2 d7d8");
  await expect(lines.nth(2)).toContainText("Blue wins in");
  await expect(bar).toHaveAttribute("aria-valuenow", "100");
  await expect(site.board.locator("[data-arrow=d7d8]")).toBeAttached();
  await expect(site.id("in-words")).toContainText("The red cat moves from d7 to d8");

  await lines.first().click();
  await expect(currentMove(site)).toHaveText("1. d7d8");
  await expect(bar).toHaveAttribute("aria-valuetext", "Red wins in 1");
  await site.press("Back");
  await site.tap("d7d6");
  await expect(bar).toHaveAttribute("aria-valuetext", "Blue wins in 3");
  await expect(bar).toHaveAttribute("aria-valuenow", "0");
});

test("a finished game is reviewed once, with the better move on the board", async ({
  site,
  page,
}) => {
  await site.hurry();
  // Blue's leopard or wolf could have taken the wolf on d7.
  await site.open(saved("jungle", RED_WINS.slice(0, -1)));
  await site.tap("d8d9");
  await site.press("Review");
  const blunder = page.locator("#faults button", { hasText: "5... a9a8" });
  await expect(blunder).toHaveText(/^Blunder 5\.\.\. a9a8 Better: [ce]7d7$/);
  const better = (await blunder.innerText()).slice(-4);
  await blunder.click();
  await expect(site.status).toHaveText(`Next is 5... a9a8: blunder. Better: ${better}`);
  await expect(site.board.locator(`[data-arrow=${better}]`)).toBeAttached();
  await expect(site.board.locator("[data-arrow=a9a8]")).toBeAttached();
  await site.id("engine-on").uncheck();

  const graph = page.getByRole("slider");
  await expect(graph).toHaveAttribute("aria-valuetext", /^5\. d6d7, /);
  await graph.press("ArrowRight");
  await expect(graph).toHaveAttribute("aria-valuetext", /^5\.\.\. a9a8, Red 99%$/);
  await expect(currentMove(site)).toContainText("a9a8??");
  await expect(page.getByRole("meter")).toHaveAttribute("aria-valuenow", "100");
  await expect(page.locator("#totals tbody tr").first()).toHaveText("Blunders01");

  // The review is stored with the game's analysis, so it needs no engine the second time.
  await site.back();
  await expect(site.id("replay")).toBeVisible();
  await page.reload();
  await page.route("**/engine*.wasm", (route) => route.fulfill({ body: "" }));
  await site.press("Review");
  await expect(blunder).toBeVisible();
  await expect(graph).toBeVisible();
});

test("links carry a game with its variations, or a position", async ({ site, page, browser }) => {
  await visit(site, { game: "jungle" });
  await paste(site, '[Red "梅"] [Rules "leiden"] 1. g3g4 {Go!} a7a6 (1... g7g6) 0-1');
  await page.getByRole("button", { name: "variation, 1... g7g6" }).click();
  await site.press("Share");
  await expect(site.id("game-link")).toHaveValue(/record=/);
  const game = await site.id("game-link").inputValue();
  const position = await site.id("position-link").inputValue();

  const friend = await (await browser.newContext({ locale: "en-GB" })).newPage();
  // In Firefox, `goto` waits for a load that a new hash never has.
  const follow = (link: string) => friend.evaluate((link) => location.assign(link), link);
  await friend.goto(`${position}&engine=off`);
  await expect(friend.locator("[data-square=g6]")).toHaveAttribute("data-piece", "e");
  await expect(friend.locator("#rules-name")).toHaveText("Leiden");
  await expect(friend.locator("#tree button")).toHaveCount(0);
  await follow(game);
  await expect(friend.locator("#tree p")).toHaveText(["1. g3g4Go!a7a6", "1... g7g6"]);
  await expect(friend.locator("#tree [aria-current=true]")).toHaveText("1... g7g6");
  await expect(friend.locator("#about")).toContainText("Blue winsRed梅");

  for (const damaged of [game.slice(0, -4), game.slice(0, -41), position.replace("l5t", "l5x")]) {
    await follow(damaged);
    await expect(friend.locator("main")).toContainText("This link is damaged or cut short");
    await follow(position);
    await expect(friend.locator("#tree")).toBeVisible();
  }
  await follow(page.url());
  await expect(friend.locator("main")).toContainText("is not in this browser");
  await friend.context().close();
});

test("a position is set up, checked, and played on", async ({ site, page }) => {
  const brush = (letter: string) => site.board.locator(`[data-brush=${letter}]`).click();
  await visit(site, { game: "jungle" });
  await site.press("Set up", "Clear");
  await brush("L");
  await site.tap("b4");
  await expect(site.status).toHaveText(
    "The red lion on b4 is in the river, which only rats enter.",
  );
  await expect(site.id("done")).toBeDisabled();
  await site.tap("b4", "a1");
  await brush("c");
  await site.tap("d2");
  await site.id("blue").click();
  await expect(site.id("position-text")).toHaveValue("7/7/7/7/7/7/7/3c3/L6 b 0 1");

  await expect(page).toHaveURL(/L6\+b/);
  await page.reload();
  await expectPieces(site, { a1: "L", d2: "c" });
  await site.id("edit-arimaa").click();
  await site.id("position-text").fill("nonsense");
  await expect(site.id("not-read")).toContainText("not a position of Arimaa");
  await site.id("position-text").fill(`s [r${".".repeat(41)}C${".".repeat(20)}R]`);
  await expect(site.status).toHaveText("The gold cat on the trap c3 has no friend beside it.");
  await site.id("edit-jungle").click();
  await site.id("done").click();
  await expect(site.status).toHaveText("Blue to move");

  await site.press("Play from here");
  await expect(site.status).toContainText("Your move (Blue)");
  await site.tap("d2d1");
  await expect(site.status).toContainText("You won");
  await site.expectResults(1, 0, 0, 0);
});

for (const [width, height] of [
  [360, 640],
  [844, 340],
] as const) {
  test(
    `the board and its buttons fit ${width}×${height}`,
    { tag: "@chromium" },
    async ({ site, page }) => {
      await page.setViewportSize({ width, height });
      const expectInView = async (button: string): Promise<void> => {
        await page.evaluate(() => scrollTo(0, 0));
        for (const part of [site.board, site.id(button)])
          await expect(part).toBeInViewport({ ratio: 1 });
        expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(width);
      };
      for (const game of ["jungle", "arimaa"]) {
        await visit(site, { game });
        await expectInView(game === "jungle" ? "flip" : "end-turn");
        await site.press("Set up");
        await expectInView("done");
      }
    },
  );
}

test("the first screen loads none of the analysis", async ({ site, page }) => {
  const scripts: Promise<string>[] = [];
  page.on("request", (request) => {
    if (request.url().endsWith(".js"))
      scripts.push(page.request.get(request.url()).then((it) => it.text()));
  });
  const hasAnalysis = async (): Promise<boolean> =>
    (await Promise.all(scripts)).some((script) => script.includes("Make main line"));
  await site.open();
  expect(await hasAnalysis()).toBe(false);
  await site.id("analyse").click();
  await expect(site.id("tree")).toBeVisible();
  expect(await hasAnalysis()).toBe(true);
});
