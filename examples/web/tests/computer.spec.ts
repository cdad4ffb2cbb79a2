import type { Page } from "@playwright/test";

import { RED_WINS, saved, SETUPS } from "./games";
import { expect, type Site, stored, test } from "./site";

/** Plays the first thing that the page offers, until the game ends. */
async function playToTheEnd(site: Site): Promise<void> {
  for (;;) {
    await expect(site.status).toHaveText(/Your move|Ready|Finish|wins|Draw/);
    if (await site.id("replay").isVisible()) return;
    if ((await site.id("end-turn").isVisible()) && (await site.id("end-turn").isEnabled())) {
      await site.press("end-turn");
      continue;
    }
    const pieces = site.page.locator(".movable:has(.piece)");
    await site.tap((await pieces.first().getAttribute("data-square")) ?? "");
    await site.tap((await site.marked(".dot, .ring")).at(-1) ?? "");
  }
}

/** The engine's answers wait to be let through, even those of a worker that has been ended. */
async function holdAnswers(page: Page): Promise<(count: number) => Promise<void>> {
  await page.addInitScript(() => {
    const held: (() => void)[] = [];
    class Held extends Worker {
      override terminate(): void {}
    }
    Object.defineProperty(Held.prototype, "onmessage", {
      set(this: Worker, hear: (event: MessageEvent) => void) {
        this.addEventListener("message", (it) => held.push(() => hear(it)), { once: true });
      },
    });
    Object.assign(window, { Worker: Held, held });
  });
  return async (count) => {
    await expect.poll(() => page.evaluate("held.length")).toBe(count);
    await page.evaluate(
      "held.splice(0).forEach((pass) => pass()), new Promise((done) => setTimeout(done, 500))",
    );
  };
}

for (const game of ["jungle", "arimaa"] as const) {
  test(`a whole game of ${game} against the computer is counted once`, async ({ site, page }) => {
    await site.hurry();
    await site.open(saved(game, [], { opponent: "computer", level: "normal", side: 1 }));
    await playToTheEnd(site);
    const ending = await site.status.innerText();
    const counts = [/^(Blue|Silver)/, /^(Red|Gold)/, /^Draw/].map((it) => Number(it.test(ending)));
    await page.reload();
    await expect(site.status).toHaveText(ending);
    await site.expectResults(1, ...counts);
  });

  const start = game === "jungle" ? [] : SETUPS;
  const move = game === "jungle" ? "g3g4" : "e2 e3 e4 e5 e6";
  for (const action of ["undo", "new-game"]) {
    test(`${action} in ${game} while the computer thinks drops its move`, async ({
      site,
      page,
    }) => {
      const release = await holdAnswers(page);
      await site.open(saved(game, start, { opponent: "computer" }));
      await site.tap(move);
      await expect(site.status).toHaveText("The computer is thinking…");
      await expect(site.id("hint")).toBeDisabled();
      await site.tap("a7a6");
      await site.press(action);
      await release(1);
      await expect(site.moves).toHaveText(action === "undo" ? start : []);
      await expect(site.id("hint")).toBeEnabled();
    });
  }
}

test("the computer waits while a replay is open", async ({ site, page }) => {
  const release = await holdAnswers(page);
  const finished = stored([saved("jungle", RED_WINS)]);
  await site.open(saved("jungle", [], { opponent: "computer" }), { finished });
  await site.tap("g3g4");
  await page.locator("#games button").click();
  await release(1);
  await site.press("leave");
  await expect(site.moves).toHaveText(["g3g4"]);
  await release(1);
  await expect(site.moves).toHaveCount(2);
});

test("a hint that comes after a move is dropped", async ({ site, page }) => {
  const release = await holdAnswers(page);
  await site.open(saved("jungle", []));
  await site.press("hint");
  await site.tap("g3g4");
  await release(1);
  await expect(site.status).toHaveText("Blue to move");
  expect(await site.marked(".frame.hint")).toEqual([]);
});

test("each level answers, and undo takes back two plies", async ({ site }) => {
  await site.open();
  for (const level of ["easy", "normal", "hard"]) {
    await site.press(level);
    expect(await site.item("current.jungle")).toContain(`"level":"${level}"`);
    await site.tap("g3g4");
    await expect(site.moves).toHaveCount(2);
    await site.press("undo");
    await expect(site.moves).toHaveCount(0);
  }
});

test("as blue the board is turned, and the computer starts", async ({ site, page }) => {
  await site.open();
  const corner = page.locator(".square").last();
  await expect(corner).toHaveAttribute("data-square", "g1");
  await site.press("side-1");
  await expect(corner).toHaveAttribute("data-square", "a9");
  await expect(site.status).toHaveText("Your move (Blue)");
  await expect(site.moves).toHaveCount(1);
  await expect(site.id("undo")).toBeDisabled();
});

for (const side of [0, 1] as const) {
  test(`red's win is a ${side ? "loss for blue" : "win for red"}`, async ({ site }) => {
    const options = { opponent: "computer", level: "normal", side } as const;
    await site.open(saved("jungle", RED_WINS.slice(0, -1), options));
    if (side === 0) await site.tap("d8d9");
    await site.expectResults(1, 1 - side, side, 0);
  });
}
