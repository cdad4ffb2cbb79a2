import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";

import { RED_WINS, saved, SETUPS } from "./games";
import { expect, test } from "./site";

const SAMPLE = readFileSync("tests/samples/export-v1.json", "utf8");

test("an export takes games and results to another device, once", async ({ site, page }) => {
  await site.open(saved("jungle", RED_WINS.slice(0, -1), { opponent: "computer" }));
  await site.tap("d8d9");
  await site.press("person");
  await site.tap("g3g4");
  const file = readFileSync(await site.download("export"), "utf8");

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await site.expectResults(0, 0, 0, 0);
  for (const name of ["first.json", "again.json"]) {
    await site.importText(file, name);
    await expect(site.id("notices")).toContainText(`Imported the games and results in ${name}`);
    await site.expectResults(1, 1, 0, 0);
    await expect(page.locator("#games li")).toHaveCount(1);
    await expect(site.moves).toHaveText(["g3g4"]);
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
});

test("a file of version 1 adds to what is here, and replaces nothing unasked", async ({
  site,
  page,
}) => {
  await site.open(saved("jungle", RED_WINS.slice(0, -1)));
  await site.importText(SAMPLE);
  await site.expectResults(1, 1, 0, 0);
  await expect(site.moves).toHaveCount(12);
  await page.getByRole("button", { name: "Open it" }).click();
  await expect(site.moves).toHaveText(["g3g4", "a7a6"]);
  await site.press("arimaa");
  await expect(page.locator("#counts b")).toHaveText(["16", "2", "16"]);
});

test("a bad file is named with its fault, as text, and changes nothing", async ({ site, page }) => {
  await site.open(saved("jungle", ["a3a4"]));
  const markup = "<img src=x>";
  for (const [file, cause] of [
    ["", "cut off"],
    [SAMPLE.slice(0, -20), "cut off"],
    ["[]", '"version" must be'],
    [SAMPLE.replace('"version":1', '"version":2'), "later version"],
    [SAMPLE.replace('"wins":1', '"wins":-1'), '"wins" must be a whole number'],
    [SAMPLE.replace("d8d9", "d8d6"), "move 13"],
    [SAMPLE.replace("d8d9", markup), markup],
    [" ".repeat(10_000_001), "over 10 MB"],
  ] as const) {
    await site.importText(file, `${markup}.json`);
    await expect(site.id("notices")).toContainText(`Nothing was imported from ${markup}.json`);
    await expect(site.id("notices")).toContainText(cause);
    await expect(page.locator("#notices img")).toHaveCount(0);
    await page.getByRole("button", { name: "Dismiss" }).click();
  }
  await site.expectResults(0, 0, 0, 0);
  await expect(site.moves).toHaveText(["a3a4"]);
});

for (const game of [saved("jungle", RED_WINS), saved("arimaa", [...SETUPS, "Cc2n Cc3x"])]) {
  test(`the command reads a record of ${game.line.game}`, async ({ site }) => {
    await site.open(game);
    const path = await site.download("save-record");
    const run = (...words: string[]): string =>
      execFileSync(process.env.TRAPLINE ?? "trapline", words, { encoding: "utf8" });
    expect(run("replay", path)).toContain("1 game");
    expect(JSON.parse(run("convert", path, "--to", "jsonl"))).toMatchObject({
      moves: game.line.moves,
    });
  });
}
