import { saved } from "./games";
import { expect, test } from "./site";

test("Rules follows the house rules of the game in hand, in words and pictures", async ({
  site,
  page,
}) => {
  const game = saved("jungle", []);
  game.line.rules = "leiden,lion_jumps=lengthwise,own_traps_weaken=true";
  await site.open(game);
  await site.press("Rules");
  const rules = site.id("rules");
  for (const words of [
    "Leiden +2",
    "dog 4, wolf 3",
    "The elephant can capture the rat",
    "The lion can jump the river lengthwise only",
    "A piece on any trap",
    "no limit on moves without a capture",
    "Diagonals do not count",
    "c1, d2 and e1",
  ]) {
    await expect(rules).toContainText(words);
  }
  const river = rules.locator("section", { hasText: "Only a rat" });
  await expect(river.locator("[data-square=d6]")).toHaveAttribute("data-marks", "move");
  await expect(river.locator("[data-square=a5]")).toHaveAttribute("data-marks", "");
  await rules.locator("section").last().scrollIntoViewIfNeeded();
  await expect(page.getByRole("button", { name: "Close" })).toBeInViewport();
  await site.press("Close", "Arimaa", "Rules");

  await expect(rules).toContainText("A frozen piece cannot move");
  await expect(rules).toContainText("c3, f3, c6 and f6");
  await expect(rules).not.toContainText("handicap");
  const freezing = rules.locator("section", { hasText: "Freezing" });
  await expect(freezing.locator("[data-marks~=frozen]")).toHaveAttribute("data-square", "b4");
  await site.press("Close");

  await site.id("language").selectOption("zh-Hant");
  await site.id("show-rules").click();
  await expect(rules).toContainText("被凍結的棋子不能走");
  await expect(freezing).toHaveCount(0);
  await expect(rules.locator("[data-square=b4] .name").first()).toHaveText("駱駝");
});
