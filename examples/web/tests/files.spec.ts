import { execFileSync } from "node:child_process";

import { RED_WINS, saved, SETUPS } from "./games";
import { expectImport, exported, rows, sample } from "./library";
import { expect, test } from "./site";

const SAMPLE = sample("export-v1");

test("a game goes on from its later move, or is finished, when it is carried back", async ({
  site,
  page,
  browser,
}) => {
  await site.open(saved("jungle", RED_WINS.slice(0, 10)));
  const away = await site.another(await browser.newContext());
  const first = await exported(site);
  await expectImport(away.page, first, "Imported from games.json: 1 new game.");
  await away.tap("d7d8 a8a9");
  await expectImport(page, await exported(away), "later moves of 1 game");
  await expect(site.moves).toHaveCount(12);

  await away.tap("d8d9");
  const last = await exported(away);
  await expectImport(page, last, "later moves of 1 game");
  for (const file of [first, last]) await expectImport(page, file, "1 game was here already");
  await page.reload();
  await expect(site.moves).toHaveText(RED_WINS);
  await expect(rows(page)).toHaveCount(1);
  await site.expectResults(1, 0, 0, 0);
  await away.page.context().close();
});

test("an import replaces no game, and says what it took and what it did not", async ({
  site,
  page,
}) => {
  await site.open(saved("jungle", ["a3a4"]));
  const finished = Array.from({ length: 60 }, (_, id) =>
    saved("jungle", RED_WINS, { id: String(id), time: 8e15 }),
  );
  const file = JSON.parse(sample("export-v1-ended")) as object;
  const message =
    "62 new games, earlier results. 60 dates were in the future, and became today. " +
    "1 damaged entry was not imported: number 1 of “finished” has an illegal move or rule.";
  await expectImport(
    page,
    JSON.stringify({ ...file, finished: [saved("jungle", ["a1a9"]), ...finished] }),
    message,
  );
  await expect(site.moves).toHaveText(["a3a4"]);
  await site.id("arimaa").click();
  await expect(site.square("a1")).toHaveAttribute("data-piece", "E");

  await site.id("all-games").click();
  await page.getByRole("button", { name: "Show more" }).click();
  await expect(rows(page)).toHaveCount(63);
  await rows(page).last().getByRole("button", { name: "Replay" }).click();
  await expect(site.moves).toHaveText(RED_WINS);
});

test("a file reads as Windows saves it, and a bad one is named with its fault", async ({
  site,
  page,
}) => {
  await site.open();
  const indented = `\uFEFF${JSON.stringify(JSON.parse(SAMPLE), null, 2).replaceAll("\n", "\r\n")}`;
  await expectImport(page, Buffer.from(indented, "utf16le"), "3 new games");
  await expectImport(page, indented, "3 games were here already");
  const name = "<img src=x>.json";
  await expectImport(
    page,
    SAMPLE.slice(0, -20),
    `Nothing was imported from ${name}. It is cut off`,
    name,
  );
  await expectImport(page, "1. g3g4", "To open a record, press Analyse");
  await site.expectResults(1, 1, 0, 0);
});

test("the command reads a saved record of each game", async ({ site }) => {
  const games = [
    saved("jungle", RED_WINS),
    saved("arimaa", [...SETUPS, "Cc2n Cc3x"], { id: "other" }),
  ] as const;
  await site.open(games[0], { "current.arimaa": JSON.stringify({ version: 1, value: games[1] }) });
  for (const { line } of games) {
    await site.id(line.game).click();
    const words = ["convert", await site.download("save-record"), "--to", "jsonl"];
    const record = execFileSync(process.env.TRAPLINE ?? "trapline", words, { encoding: "utf8" });
    expect(JSON.parse(record)).toMatchObject({ moves: line.moves });
  }
});
