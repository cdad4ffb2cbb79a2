import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { after, test } from "node:test";

import { Clock, Engine, Game, readGames, review } from "trapline";

import { arimaa, OPENING } from "./support.js";

const engine = new Engine();
after(() => engine.close());

const endless = (game, options) => engine.search(game, { seconds: Infinity, ...options });

test("a search gives its move, score and lines, and tells of each depth", async () => {
  const game = new Game("jungle", { position: "l6/7/3C3/7/7/7/7/7/7 w" });
  const { move, winIn, pv, expectedResult } = await engine.search(game, { nodes: 10_000 });
  assert.deepEqual([move, winIn, pv.at(-1), expectedResult], ["d7d8", 2, "d8d9", 1]);

  const depths = [];
  const onInfo = (found) => depths.push(found.depth);
  const { lines } = await engine.search(new Game("jungle"), { depth: 3, multipv: 3, onInfo });
  assert.deepEqual([new Set(lines.map((line) => line.move)).size, depths], [3, [1, 2, 3]]);
  for (const line of lines) new Game("jungle", { moves: line.pv });
});

const skip = !process.env.TRAPLINE && "TRAPLINE does not name the command";

// WebAssembly has vector code of its own, and narrower words.
test("a search visits the very nodes that the command's does", { skip }, async () => {
  for (const [name, depth, position] of [
    ["jungle", 11, "7/2dc3/3w1e1/l2p3/2r1R2/3P2L/1EW4/3C1D1/7 b 4 31"],
    ["arimaa", 6, "s [rr...r.rr.cd.cr..h.E.dh..H..e..r.....m..RD.C.CH..R.M.D.RRRR...RR]"],
  ]) {
    const words = ["analyse", name, "--position", position, "--depth", depth, "--hash", 16];
    const native = JSON.parse(execFileSync(process.env.TRAPLINE, [...words, "--json"]));
    const fresh = new Engine({ hashMb: 16 });
    const { nodes, score } = await fresh.search(new Game(name, { position }), { depth });
    fresh.close();
    assert.deepEqual([nodes, score], [native.nodes, native.lines[0].score], name);
  }
});

test("each level plays both games, setups too", async () => {
  for (const game of [new Game("jungle"), new Game("arimaa")]) {
    for (const level of ["easy", "normal", "hard", "hint"]) {
      game.push((await engine.search(game, { level, nodes: 3000 })).move);
    }
    game.push((await engine.search(game, { clock: new Clock("1s+0s") })).move);
  }
});

test("a search keeps to the moves that it is given, or to the steps so far", async () => {
  const among = await engine.search(new Game("jungle"), { depth: 2, multipv: 5, moves: ["a1a2"] });
  assert.deepEqual(
    among.lines.map((line) => line.move),
    ["a1a2"],
  );

  const game = arimaa("Rb6 Eh4 rh8 rh7");
  game.pushStep("Eh4w");
  const { move, winIn } = await engine.search(game, { nodes: 5000 });
  assert.match(move, /^Eh4w /);
  assert.deepEqual([winIn, game.pop()], [1, "Eh4w"]);
  game.push(move);
  assert.equal(game.outcome.reason, "goal");
});

test("a search is stopped while it loads, waits or runs, and the next one works", async () => {
  const game = new Game("arimaa", { position: OPENING });
  await assert.rejects(endless(game, { signal: AbortSignal.abort() }), { name: "AbortError" });
  const stops = [0, 1, 2].map(() => new AbortController());
  const searches = [
    endless(game, { signal: stops[0].signal }),
    endless(game, { signal: stops[1].signal, onInfo: () => stops[1].abort("enough") }),
    endless(game, { signal: stops[2].signal }),
    endless(game, { onInfo: () => assert.fail("thrown") }),
    engine.search(game, { nodes: 2000 }),
  ];
  stops[2].abort("waiting");
  stops[0].abort("loading");
  const [first, second, third, fourth, last] = await Promise.allSettled(searches);
  assert.deepEqual(
    [first.reason, second.reason, third.reason, fourth.reason.message],
    ["loading", "enough", "waiting", "thrown"],
  );
  assert.ok(game.isLegal(last.value.move));
});

test("what cannot be searched is refused", async () => {
  const game = new Game("jungle");
  for (const [options, error] of [
    [{ seconds: NaN }, RangeError],
    [{ nodes: -1 }, RangeError],
    [{ depth: 101 }, /from 1 to 100/],
    [{ depth: 1, multipv: 0 }, /at least 1/],
    [{ level: "best" }, /easy, normal or hard/],
    [{ time: 1 }, /option "time"/],
    [{ moves: ["c3c4"] }, { reason: "cannot_swim" }],
    [{ moves: [] }, /a move at least/],
  ]) {
    await assert.rejects(engine.search(game, options), error);
  }
  const over = new Game("jungle", { position: "3C3/7/7/7/7/7/7/7/l6 b" });
  await assert.rejects(engine.search(over), { reason: "game_over" });
});

test("closing ends the searches, and an idle engine does not keep Node running", async () => {
  const own = new Engine();
  const search = own.search(new Game("jungle"), { seconds: Infinity, onInfo: () => own.close() });
  await assert.rejects(search, { reason: "closed" });
  await assert.rejects(own.search(new Game("jungle")), { reason: "closed" });

  const program = `import { Engine, Game } from "${import.meta.resolve("trapline")}";
    console.log((await new Engine().search(new Game("jungle"), { depth: 2 })).depth);`;
  const options = { timeout: 120_000, encoding: "utf8" };
  assert.equal(
    execFileSync(process.execPath, ["--input-type=module", "-e", program], options),
    "2\n",
  );
});

test("a review finds a blunder, and writes it into a copy of the record", async () => {
  const text = '[Red "Mei"] [FEN "7/3C3/7/7/7/7/7/3c3/7 w"] 1. d8c8 {Oh.} d2d1 0-1';
  const [given] = await readGames(text);
  const heard = [];
  const onMove = (judged) => heard.push(judged.ply);
  const { moves, record } = await review(given, { nodes: 2000, onMove });
  assert.deepEqual(heard.sort(), [1, 2]);
  assert.deepEqual(
    moves.map(({ mover, best, fault }) => [mover, best, fault]),
    [
      ["red", "d8d9", "blunder"],
      ["blue", "d2d1", null],
    ],
  );
  const [played, better] = record.tree().children;
  assert.deepEqual([played.marks, played.comment, better.move], [[4], "Oh.", "d8d9"]);
  assert.deepEqual([record.tags, given.tree().children.length], [given.tags, 1]);
});

test("a review passes over setups and a turn in progress", async () => {
  const game = new Game("arimaa", { rules: "handicap=true", moves: ["Ra1 Eh2", "ra8", "Eh2n"] });
  game.pushStep("ra8s");
  const { moves } = await review(game, { engine, nodes: 2000 });
  assert.deepEqual(
    moves.map((judged) => judged.label),
    ["2g"],
  );
});
