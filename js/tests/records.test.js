import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";

import { Game, GameRecord, readGames, writeGames } from "trapline";

import { file, table } from "./support.js";

const sample = (name) => file(`crates/records/tests/samples/${name}`);
const saved = (name) => file(`crates/records/tests/saved/${name}`);

test("stored records are written back as they were, also from their trees", async () => {
  for (const format of ["jsonl", "pgn"]) {
    const records = await readGames(sample(`v2.${format}`));
    assert.equal(await writeGames(records, format), String(sample(`v2.${format}`)));
    const rebuilt = records.map((it) => new GameRecord(it.tags, it.tree(), it.result));
    assert.equal(await writeGames(rebuilt, format), String(sample(`v2.${format}`)));
  }
  assert.equal(
    await writeGames(await readGames(sample("v1.jsonl")), "jsonl"),
    String(sample("v1.jsonl")),
  );
});

test("files as people save them read as they do in Rust", async () => {
  for (const { file, what, right } of table("crates/records/tests/saved/expected.tsv")) {
    const [fact, encoding] = what.split(" in ");
    const records = await readGames(saved(file), { encoding });
    const facts = {
      plies: ({ game }) => game.ply,
      position: ({ game }) => game.position,
      winners: ({ result }) => result?.winner ?? "none",
      rounds: ({ tags }) => tags.Round,
      red: ({ tags }) => tags.Red,
    };
    assert.equal(records.map(facts[fact]).join(" "), right, file);
  }
});

test("a record keeps its start", async () => {
  const [, { game }] = await readGames(sample("v2.jsonl"));
  assert.equal(
    game.start,
    "12s [.......r..................r.......E.....................R.......]",
  );
  assert.equal(Game.fromJSON(game.toJSON()).label, "13s");
});

test("bytes may be packed, and in any encoding that is named or marked", async () => {
  const text = '[Red "紅方棋手"] 1. g3g4 *';
  const utf16 = Buffer.from(`\uFEFF${text}`, "utf16le");
  for (const [source, encoding] of [
    [`\uFEFF${text}`],
    [utf16, "big5"],
    [gzipSync(utf16)],
    [new Uint8Array(gzipSync(text)).buffer],
    [gzipSync(saved("big5.pgn")), "big5"],
  ]) {
    assert.equal((await readGames(source, { encoding }))[0].tags.Red, "紅方棋手");
  }
  await assert.rejects(readGames(saved("big5.pgn")), { reason: "not_in_encoding" });
  await assert.rejects(readGames(gzipSync(text).subarray(0, 20)), { reason: "cut_off" });
  await assert.rejects(readGames(new Blob([text])), TypeError);
});

test("a wrong game says where it is, and can be skipped", async () => {
  const text = "1. g3g4 *\n1. c3c4 *\n1. a3a4 a7a6 *";
  const where = { reason: "cannot_swim", square: "c4", line: 2, game: 2, text: "1. c3c4" };
  await assert.rejects(readGames(text), where);
  const errors = [];
  const onError = (error) => errors.push(error.game);
  assert.deepEqual([(await readGames(text, { onError })).length, errors], [2, [2]]);
  assert.equal((await readGames(text, { limit: 1 })).length, 1);
  await assert.rejects(readGames("Dear Mei,", { onError }), { reason: "no_games" });
});

test("an error names the option of this package that helps", async () => {
  const text = '[FEN "7/3C3/7/7/7/7/7/7/l6 w"] 1. d8d9 0-1';
  await assert.rejects(readGames(text), { reason: "wrong_result", message: /trustBoard: true$/ });
  const [{ result }] = await readGames(text, { trustBoard: true });
  assert.deepEqual(result, { winner: "red", reason: "den" });
  await assert.rejects(readGames(saved("big5.pgn")), /as the option encoding$/);
});

test("a tree is edited, and becomes a record", async () => {
  const root = new GameRecord({}, new Game("jungle", { moves: ["g3g4", "a7a6"] })).tree();
  const [rat] = root.children;
  const elephant = Object.assign(root.add("a3a4"), { intro: "Or:", marks: [5], score: 300 });
  assert.equal(root.add("g3g4"), rat);
  assert.throws(() => rat.add("g4g5"), { reason: "wrong_side" });
  assert.deepEqual(
    [elephant.add("g7g6").label, elephant.expectedResult.toFixed(2)],
    ["1...", "0.73"],
  );
  elephant.promote();
  rat.children[0].remove();

  const record = new GameRecord({}, rat);
  assert.match(
    await record.text(),
    /1\. a3a4 \$5 \{\[%eval 3.00\]\} \{Or:\} \(1\. g3g4\) 1\.\.\. g7g6/,
  );
  record.game.pop();
  record.game.push("a7a6");
  assert.deepEqual(
    record
      .tree()
      .mainLine()
      .map((node) => node.move),
    [null, "a3a4", "a7a6"],
  );
  assert.equal(await record.text("moves"), "1. a3a4 a7a6 *\n");
});

test("two orders of the same steps are one node", () => {
  const game = new Game("arimaa", { rules: "handicap=true", moves: ["Ra1 Eh2", "ra8"] });
  const end = new GameRecord({}, game).tree().mainLine().at(-1);
  assert.equal(end.add("Ra1n Eh2n"), end.add("Eh2n Ra1n"));
  assert.equal(end.children[0].label, "2g");
});

test("a record that could not be read back is not written", async () => {
  const write = (result) => new GameRecord({}, new Game("jungle"), result).text();
  await assert.rejects(write({ winner: "red", reason: "den" }), { reason: "wrong_result" });
  await assert.rejects(write({ winner: "gold", reason: "time" }), /a side of this game/);
  await assert.rejects(writeGames([], "csv"), /pgn, jsonl/);
});
