import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { fileURLToPath } from "node:url";

import { Driver } from "./board/driver.js";
import { explaining } from "./board/explaining.js";
import { playing } from "./board/playing.js";
import { BROWSERS, launch, open, serve } from "./browser.js";
import { file } from "./support.js";

const CHECKOUT = fileURLToPath(new URL("../..", import.meta.url));
const MOST_LINES = 30;

test("the example page is short", () => {
  assert.ok(String(file("examples/play.html")).trimEnd().split("\n").length <= MOST_LINES);
});

for (const name of BROWSERS) {
  // The tests share one page, since a new one costs more than any of them.
  describe(`the board in ${name}`, () => {
    let server, browser, page, board;
    before(async () => {
      [server, browser] = await Promise.all([serve(CHECKOUT), launch(name)]);
      page = await open(browser, `${server.address}js/tests/board/page.html`);
      await page.waitForFunction(() => window.mount);
      board = new Driver(page);
    });
    after(() => Promise.all([browser?.close(), server?.close()]));

    for (const [title, check] of Object.entries({ ...playing, ...explaining })) {
      test(title, async () => {
        await check(board);
        assert.deepEqual(page.errors.splice(0), []);
      });
    }

    if (name === "chromium") {
      test("under forced colours, land, water and traps still differ", async () => {
        const session = await page.createCDPSession();
        const features = [{ name: "forced-colors", value: "active" }];
        await session.send("Emulation.setEmulatedMedia", { features });
        await board.mount("jungle");
        const [isForced, ...floors] = await board.run(() => [
          matchMedia("(forced-colors: active)").matches,
          ...["a1", "a2", "b4", "c1", "d1"].map(
            (at) => getComputedStyle(all(`[data-square=${at}]`)[0]).backgroundColor,
          ),
        ]);
        await session.detach();
        assert.deepEqual([isForced, new Set(floors).size], [true, 5]);
      });
    }

    test("the example page plays the computer, and the manual's examples run", async () => {
      const answered = (ply) =>
        page.waitForFunction(
          (ply) => document.querySelector("trapline-board").game.ply === ply,
          {},
          ply,
        );
      await page.goto(`${server.address}examples/play.html?arimaa`);
      await page.waitForSelector("trapline-board >>> .end");
      await board.click(".end");
      await answered(2);

      const blocks = [...String(file("docs/board.md")).matchAll(/```js\n(.*?)```/gs)];
      for (const [, block] of blocks.reverse()) {
        await board.run(async (source) => {
          document.body.replaceChildren();
          await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
        }, block);
      }
      await board.tap("g3g4");
      await answered(2);
      assert.deepEqual(page.errors, []);
    });
  });
}
