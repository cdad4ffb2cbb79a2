import { saved, SETUPS } from "./games";
import { expect, test } from "./site";

test("two players arrange their setups and play to a goal", async ({ site }) => {
  await site.open();
  await site.press("arimaa", "person");
  await expect(site.status).toHaveText("Gold: swap pieces, then press Ready");
  await site.tap("e2 a1");
  await expect(site.square("a1")).toHaveText("Elephant6");
  await expect(site.square("e2")).toHaveText("Rabbit1");
  await site.press("end-turn");
  await expect(site.status).toContainText("Silver: swap");
  await site.press("end-turn");

  // A piece that has stepped stays picked up, so one tap takes it on.
  await site.tap("h2 h3 h4 h5");
  await site.press("end-turn");
  await site.tap("g7 g6 f6 e6 e5", "a2 a3");
  await site.press("end-turn");
  await site.tap("h7 g7 g6 h8 h7 g7", "h5 h6 h7 h8");
  await site.press("end-turn");
  await expect(site.status).toHaveText("Gold wins: a rabbit reached the goal");
  await expect(site.id("undo")).toBeDisabled();
  await site.expectResults(1, 0, 0, 0);
  await site.press("replay", "next");
  await expect(site.square("a1")).toHaveText("Elephant6");
});

test("a turn is built with a pull and a push, and steps are taken back", async ({ site, page }) => {
  await site.open(saved("arimaa", [...SETUPS, "Ee2n Ee3n Ee4n Ee5n", "ra7s"]));
  const stepsLeft = page.locator("#meter b");
  await expect(stepsLeft).toHaveText("4");
  for (const id of ["step-back", "end-turn"]) await expect(site.id(id)).toBeDisabled();

  await site.tap("e6 e5");
  await expect(site.square("e7").locator(".offer")).toHaveText("pull");
  await site.tap("e7 e6");
  await expect(stepsLeft).toHaveText("2");
  expect(await site.marked(".frozen .ice")).toEqual(["e6"]);
  await expect(site.square("e6")).toHaveAccessibleName(/silver camel, rank 5, frozen, push/);

  await site.tap("e6 d6");
  await expect(site.status).toHaveText("Finish the push: step into e6");
  await expect(site.id("end-turn")).toBeDisabled();
  await page.reload();
  await expect(stepsLeft).toHaveText("1");
  await site.press("step-back");
  await expect(stepsLeft).toHaveText("2");
  await site.tap("e6 f6 e6");
  await expect(site.moves.last()).toHaveText("Ee6s me7s me6e Ee5n");
  await expect(site.status).toHaveText("Silver to move");
});

test("a step that loses a piece is ringed, and undo drops the steps first", async ({
  site,
  page,
}) => {
  await site.open(saved("arimaa", SETUPS));
  await site.tap("c2");
  expect(await site.marked(".ring")).toEqual(["c3"]);
  await site.tap("c3");
  await expect(page.locator("#counts b")).toHaveText(["15", "3", "16"]);
  await expect(site.square("c3")).toHaveAccessibleName(/gold cat was lost here/);
  await site.press("undo");
  await expect(page.locator("#counts b")).toHaveText(["16", "4", "16"]);
  await site.press("undo");
  await expect(site.status).toContainText("Silver: swap");
});

test("hints show a setup and a turn, and play neither", async ({ site }) => {
  await site.open(saved("arimaa", SETUPS.slice(0, 1)));
  await site.press("hint");
  await expect(site.status).toContainText("show a setup");
  expect(await site.marked(".frame.hint")).toHaveLength(16);
  await site.press("end-turn");
  expect(await site.marked(".frame.hint")).toEqual([]);
  await site.press("hint");
  await expect(site.status).toHaveText(/^Hint: [A-Z][a-h][12]/);
  expect((await site.marked(".frame.hint")).length).toBeGreaterThan(1);
  await expect(site.moves).toHaveCount(2);
});

test("the computer's turn is shown a step at a time", async ({ site, page }) => {
  await site.open(saved("arimaa", SETUPS, { opponent: "computer", level: "normal" }));
  await site.tap("e2 e3");
  const shown = await page.evaluateHandle(() => {
    const [seen, spoken] = [Array<string>(), document.querySelector("#spoken") as Element];
    new MutationObserver(() => seen.push(spoken.textContent)).observe(spoken, { childList: true });
    return seen;
  });
  await site.press("end-turn");
  await expect(site.moves).toHaveCount(4);
  const stepsIn = (text: string): number => text.match(/[a-h]\d[nesw]/g)?.length ?? 0;
  const steps = stepsIn(await site.moves.last().innerText());
  expect((await shown.jsonValue()).map(stepsIn)).toEqual([1, 2, 3, 4].slice(0, steps));
});
