import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";

import { currentMove, expectPieces, paste, rows, visit } from "./analysis";
import { SETUPS } from "./games";
import { expect, type Site, test } from "./site";

async function choose(site: Site, name: string, buffer: Buffer): Promise<void> {
  if (!(await site.id("reader").isVisible())) await site.press("Open");
  const file = { name, mimeType: "application/octet-stream", buffer };
  await site.id("reader").locator("[type=file]").setInputFiles(file);
}

test("pasted records open in either game, and their text stays text", async ({ site, page }) => {
  const markup = "<img src=x onerror=alert(1)><b>";
  await visit(site, { game: "arimaa" });
  await paste(site, `[Red "${markup}"] [Termination "resignation"] 1. g3g4 {${markup}} a7a6 1-0`);
  await expect(rows(site)).toHaveText([`1. g3g4${markup}a7a6`]);
  await expect(page.locator("#tags dd")).toHaveText([markup]);
  await expect(site.id("result")).toHaveText("Red wins: by resignation");

  // A move after the recorded end is no part of that result, which stays where it happened.
  await site.tap("g4g5");
  await site.press("Share");
  await expect(site.id("record-text")).toHaveValue(/g4g5/);
  const file = await readFile(await site.download("save-record"), "utf8");
  expect(file).toMatch(/a7a6 \{Red wins: by resignation\}\s+2\. g4g5\s+\*/);
  await page.keyboard.press("Escape");

  await paste(site, `1w ${SETUPS[0]}\\n1b ${SETUPS[1]}\\n2w Ee2n\\n2b takeback\\n2w Md2n\\n2b`);
  await expect(currentMove(site)).toHaveText("2g Md2n");
  await paste(site, "1g Ra6 Eb5\n1s rh7 dd8\n2g pass");
  await expectPieces(site, { a6: "R", b5: "E", h7: "r", d8: "d" });
  await expect(site.status).toHaveText("Silver to move");

  await paste(site, "Dear Mei");
  await expect(site.id("reading")).toContainText("No game or position was found in it.");
  await paste(site, "1. g3g4 a7a6\n2. g4g6");
  await expect(site.id("reading")).toContainText("Game 1, line 2: A move is against the rules.");
  await paste(site, '[Result "0-1"] [FEN "l6/3C3/7/7/7/7/7/7/7 w"] 1. d8d9 0-1');
  await site.id("trust-board").click();
  await expect(site.id("result")).toContainText("Red wins");
  await paste(site, "1g Ra1 Rb1 1s ra8");
  await expect(site.id("records")).toContainText("It names no rules, and is legal only under");
});

test("files open as people save them, and a game is chosen among many", async ({ site, page }) => {
  const games = page.locator("#records button");
  await visit(site, { game: "jungle" });
  const rowOf = (_: unknown, index: number): string =>
    `Player ${index + 1};Bo;${index === 1 ? "g3g5" : "g3g4 a7a6"};1-0`;
  const table = ["\uFEFFRed;Blue;Moves;Result", ...Array.from({ length: 520 }, rowOf)].join("\r\n");
  await choose(site, "club.csv.gz", gzipSync(Buffer.from(table, "utf16le")));
  await expect(site.id("reading")).toContainText("club.csv.gz: Choose one of 499 games.");
  await expect(site.id("reading")).toContainText("Game 2, line 3: A move is against the rules.");
  await site.press("Read them all");
  await site.id("find").fill("player 520");
  await expect(games).toHaveText([/Player 520 – Bo 2 moves · Red wins/]);
  await games.click();
  await expect(site.id("tags")).toContainText("Player 520");
  await expect(page).toHaveURL(/id=/);
  await page.reload();
  await expect(site.id("tags")).toContainText("Player 520");

  const big5 = [Buffer.from('[Red "'), Buffer.from("acf5a4e8", "hex"), Buffer.from('"] 1. g3g4 *')];
  await choose(site, "big5.pgn", Buffer.concat(big5));
  await expect(site.id("reading")).toContainText("The text is in another encoding.");
  await site.id("encoding").selectOption("big5");
  await expect(games).toHaveText([/紅方/]);

  await choose(site, "games.xlsx", Buffer.from("PK\x03\x04\x14\0\0\0"));
  await expect(site.id("reading")).toContainText("This is a packed file");
  await choose(
    site,
    "cut.pgn",
    Buffer.from('[Red "A"] 1. g3g4 1-0\n\n[Red "B"] [Result "1-0"] 1. g3g4'),
  );
  await expect(site.id("reading")).toContainText("The file is cut off.");
  await expect(games).toHaveText([/^1\. A /]);
});
