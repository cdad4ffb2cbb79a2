import assert from "node:assert/strict";
import { test } from "node:test";

import { describeStep, Game, IllegalMoveError, LAYOUTS, ParseError } from "trapline";

import { arimaa, file, OPENING, picker, table } from "./support.js";

function perft(game, depth) {
  if (depth === 1) return game.legalMoves().length;
  return game.legalMoves().reduce((nodes, move) => {
    game.push(move);
    nodes += perft(game, depth - 1);
    assert.equal(game.pop(), move);
    return nodes;
  }, 0);
}

test("Jungle's perft counts are the core's", () => {
  const rows = table("crates/core/tests/data/jungle_perft.tsv").filter((row) => row.depth <= 3);
  assert.ok(rows.length > 100);
  for (const { id, position, depth, nodes } of rows) {
    assert.equal(perft(new Game("jungle", { position }), Number(depth)), Number(nodes), id);
  }
});

test("Arimaa's turns, goals and legality are the core's", () => {
  for (const { id, position, ...row } of table("crates/core/tests/data/arimaa_turns.tsv")) {
    const game = new Game("arimaa", { position });
    assert.equal(game.legalMoves().length, Number(row.turns), id);
    assert.equal(String(game.canGoal()), row.can_goal, id);
  }
  for (const { id, position, move, legal } of table("crates/core/tests/data/arimaa_moves.tsv")) {
    assert.equal(String(new Game("arimaa", { position }).isLegal(move)), legal, id);
  }
});

test("a game from a position plays to its outcome, and back", () => {
  const game = new Game("jungle", { position: "l6/7/3C3/7/7/7/7/7/7 w", rules: "leiden" });
  for (const move of ["d7d8", "a9a8", "d8d9"]) game.push(move);
  assert.deepEqual(game.outcome, { winner: "red", reason: "den" });
  assert.deepEqual(game.legalMoves(), []);
  assert.equal(game.pop(), "d8d9");
  assert.deepEqual([game.outcome, game.label, game.quietPlies], [null, "2.", 2]);
  assert.deepEqual(game.weakened(), ["d8"]);
  assert.equal(game.at(0).position, game.start);
});

test("a refusal has its reason and square, and changes nothing", () => {
  const jungle = new Game("jungle");
  assert.throws(() => jungle.push("c3c4"), { reason: "cannot_swim", square: "c4" });
  assert.throws(() => jungle.push("c3c4"), IllegalMoveError);
  assert.throws(() => jungle.push("nonsense"), ParseError);
  assert.throws(() => jungle.push(7), TypeError);
  assert.throws(() => jungle.pop(), { reason: "at_start" });
  assert.throws(() => jungle.pushStep("Ee2n"), { reason: "wrong_game" });
  assert.deepEqual(jungle.toJSON(), new Game("jungle").toJSON());

  const game = arimaa("Cd4 ed5 Ra2 rh8");
  assert.throws(() => game.push("Ra2n Cd4s"), { reason: "frozen", square: "d4" });
  assert.deepEqual([game.whyNot("d4").reason, game.frozen()], ["frozen", ["d4"]]);
  assert.equal(game.whyNot("a2", "a1").reason, "rabbit_backward");
  assert.equal(game.whyNot("a2", "a4").reason, "out_of_reach");
  assert.deepEqual([game.whyNot("a2"), game.turn.soFar], [null, null]);
});

test("what a game cannot honour is refused", () => {
  assert.throws(() => new Game("chess"), ParseError);
  assert.throws(() => new Game("jungle", { start: "l6/7/3C3/7/7/7/7/7/7 w" }), /option "start"/);
  assert.throws(() => new Game("jungle", "leiden"), TypeError);
  assert.throws(() => new Game("jungle", { moves: ["g3g4", "g4g5"] }), /move 2: /);
  assert.throws(() => Game.fromJSON({ game: "jungle", position: OPENING }), TypeError);
  assert.throws(() => new Game("jungle").at(1), RangeError);
});

test("in random games, every pair of squares is a choice or has a refusal", () => {
  const pick = picker(1);
  for (const game of [new Game("jungle", { rules: "equals_both_die=true" }), new Game("arimaa")]) {
    for (let turn = 0; turn < 300 && !game.outcome; turn++) {
      if (game.isSetup && !game.turn.soFar) game.arrange();
      const before = game.toJSON();
      const choices = game.choices();
      assert.deepEqual(game.toJSON(), before);
      const from = pick(Object.keys(game.pieces()));
      const open = LAYOUTS[game.name].squares.filter((to) => game.whyNot(from, to) === null);
      assert.deepEqual(open.sort(), game.destinations(from).sort());
      assert.equal(game.whyNot(from) === null, open.length > 0);

      const [choice, count] = [pick(choices), Object.keys(game.pieces()).length];
      assert.deepEqual(game.play(choice.from, choice.to), choice);
      assert.equal(Object.keys(game.pieces()).length, count - choice.captures.length);
      if (game.turn && game.canEndTurn() && pick([true, false, false])) game.endTurn();
      assert.deepEqual(Game.fromJSON(JSON.parse(JSON.stringify(game))).pieces(), game.pieces());
    }
    assert.ok(game.ply > 20);
  }
});

test("a push shows who can finish it, and its steps are told in words", () => {
  const game = arimaa("Ec4 Hb5 rc5 Ra1 rh8");
  assert.deepEqual(
    game.steps("rc5n Ec4n").map((step) => describeStep(step)),
    [
      "The silver rabbit is pushed from c5 to c6. The silver rabbit on c6 is captured.",
      "The gold elephant moves from c4 to c5.",
    ],
  );
  assert.equal(game.pushStep("rc5n").square, "c6");
  const turn = { soFar: "rc5n rc6x", stepsLeft: 3, pushedFrom: "c5", pushers: ["c4", "b5"] };
  assert.deepEqual(game.turn, turn);
  assert.equal(game.whyNotEndTurn().reason, "unfinished_push");
  assert.equal(
    describeStep(game.lastSteps()[0], "zh-TW"),
    "銀方兔從 c5 被推到 c6。c6 的銀方兔被吃掉。",
  );
  assert.throws(() => game.legalMoves(), { reason: "mid_turn" });
  assert.throws(() => describeStep(game.lastSteps()[0], "fr"), ParseError);
});

test("a fourth step ends the turn, and can be taken back", () => {
  const game = new Game("arimaa", { position: OPENING });
  for (const step of ["Ee2n", "Ee3n", "Ee4n", "Md2n"]) game.pushStep(step);
  assert.deepEqual([game.moves, game.sideToMove], [["Ee2n Ee3n Ee4n Md2n"], "silver"]);
  assert.equal(game.popStep(), "Md2n");
  assert.deepEqual([game.moves, game.turn.soFar, game.position], [[], "Ee2n Ee3n Ee4n", OPENING]);
});

test("a choice says that it loses the game, also at the start of a push", () => {
  const outcome = (game, text) => game.choices().find((it) => it.text === text).outcome;
  const game = arimaa("Rc2 Eg2 rh2 ra8");
  assert.deepEqual(outcome(game, "Rc2n"), { winner: "silver", reason: "elimination" });
  assert.deepEqual(outcome(game, "rh2s"), { winner: "silver", reason: "goal" });
  assert.equal(outcome(game, "rh2n"), null);
});

test("a turn cannot end unchanged, or in a third repetition", () => {
  const game = arimaa("Ed4 Ra1 ed7 rh8");
  ["Ed4w", "Ec4e"].forEach((step) => game.pushStep(step));
  assert.equal(game.whyNotEndTurn().reason, "no_change");
  game.pop();
  const round = ["Ed4w", "ed7w", "Ec4e", "ec7e"];
  [...round, ...round.slice(0, 3)].forEach((move) => game.push(move));
  assert.equal(game.repetitions(), 2);
  game.pushStep("ec7e");
  assert.equal(game.whyNotEndTurn().reason, "repetition");
});

test("a setup is arranged, swapped and played", () => {
  const game = new Game("arimaa");
  assert.equal(game.whyNot("a1", "a2").reason, "in_setup");
  game.arrange();
  game.play("e2", "a1");
  assert.deepEqual([game.pieceAt("a1").role, game.pieceAt("e2").role], ["elephant", "rabbit"]);
  assert.equal(game.whyNot("a1", "a3").reason, "outside_home");
  game.endTurn();
  assert.throws(() => game.arrange("Ra1"), { reason: "wrong_side" });
  game.arrange({ a8: "r" });
  assert.throws(() => game.endTurn(), { reason: "short_setup" });
  assert.deepEqual([game.pop(), game.ply], ["ra8", 1]);

  const short = new Game("arimaa", { rules: "handicap=true", moves: ["Ra1 Eb2"] });
  short.arrange("ra8");
  short.play("a8", "h7");
  short.endTurn();
  assert.deepEqual([short.lastMove, short.isSetup], ["rh7", false]);
});

test("tactics", () => {
  const game = arimaa("Ec4 rc5 Ra1 rh8");
  assert.deepEqual([game.threatened("silver"), game.threatened("gold")], [["c5"], []]);
  assert.equal(game.captures()[0], "rc5n rc6x Ec4n");
  assert.deepEqual(game.trapGuards().c3, { gold: ["c4"], silver: [] });
  const framed = arimaa("Rc6 Ed6 eb6 cc7 hc5 rh8");
  assert.deepEqual(framed.frames(), [{ trap: "c6", guard: "d6" }]);

  const jungle = new Game("jungle", { position: "7/7/1w5/7/7/7/1L5/7/7 b" });
  assert.deepEqual([jungle.threatened("blue"), jungle.attackers("b7")], [["b7"], ["b3"]]);
  assert.ok(jungle.attacks("b3").includes("b7"));
  assert.equal(jungle.denDistance("b7"), 8);
});

test("the games that version 1 of the site stored open whole", () => {
  const items = JSON.parse(file("examples/web/tests/samples/storage-v1.json"));
  for (const name of ["current.arimaa", "current.jungle", "finished"]) {
    const [{ line }] = [JSON.parse(items[name]).value].flat();
    assert.deepEqual(Game.fromJSON(line).toJSON(), { ...line, start: null });
  }
});

test("a game outlives any number of others, which are never freed", () => {
  const kept = new Game("arimaa", { position: `12${OPENING}`, moves: ["Ee2n"] });
  kept.pushStep("ed7s");
  const memoryAfter = (games) => {
    for (let count = 0; count < games; count++) new Game("jungle").push("g3g4");
    return process.memoryUsage().external;
  };
  // Each game takes some kilobytes, so a leak would be over 100 MB.
  const full = memoryAfter(5000);
  assert.ok(memoryAfter(25_000) - full < 20e6);
  kept.endTurn();
  assert.deepEqual([kept.moves, kept.label], [["Ee2n", "ed7s"], "13g"]);
  assert.equal(new Game("jungle").legalMoves().length, 24);
});
