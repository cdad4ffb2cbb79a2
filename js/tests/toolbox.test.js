import assert from "node:assert/strict";
import { test } from "node:test";

import { Builder, Clock, Game, InvalidPositionError, languageOf, Rules, translate } from "trapline";

import { OPENING } from "./support.js";

test("every switch reads back from the text of its rules", () => {
  const leiden = new Rules("jungle", "leiden");
  assert.equal(String(new Rules("jungle", "standard", leiden.switches)), "leiden");
  assert.deepEqual([leiden.switches.no_capture_limit, leiden.rank("dog")], [null, 4]);
  assert.ok(leiden.canTake("elephant", "rat"));
  assert.equal(new Game("jungle", { rules: leiden }).rules, "leiden");
  assert.deepEqual(new Rules("arimaa", "pre-2008,handicap=true").switches, { handicap: true });

  // The core's refusal lists the switches, so a new one cannot be missed here.
  assert.throws(
    () => new Rules("jungle", "standard", { unknown: true }),
    ({ message }) => {
      const named = /switches (.*), found/.exec(message)[1].split(" ");
      assert.deepEqual(Object.keys(leiden.switches).sort(), named.sort());
      return true;
    },
  );
});

test("a builder holds any placement, and builds only a valid one", () => {
  const builder = new Builder("jungle").place("b4", "L").place("a9", "l");
  assert.throws(() => builder.build(), InvalidPositionError);
  assert.throws(() => builder.build(), { reason: "in_water", square: "b4" });
  assert.throws(() => builder.place("a1", "M"), /letter of a piece/);
  builder.remove("b4").place("d7", builder.pieces().a9).remove("a9").sideToMove = "blue";
  assert.equal(builder.build(), "7/7/3l3/7/7/7/7/7/7 b 0 1");

  const numbered = new Builder("arimaa", { position: `12${OPENING}` });
  assert.equal(numbered.build(), `12${OPENING}`);
  assert.throws(() => numbered.remove("a1").place("c6", "R").build(), { reason: "unguarded" });
});

test("a clock plays a move, takes it back, and ends a game", () => {
  const [game, clock] = [new Game("jungle"), new Clock("5m+3s")];
  assert.equal(clock.push(game, "g3g4", 10.1), null);
  assert.deepEqual([clock.reserves, clock.elapsed], [[292.9, 300], 10.1]);
  assert.throws(() => clock.push(game, "a7a5", 1), { reason: "out_of_reach" });
  assert.deepEqual(clock.push(game, "a7a6", 301), { winner: "red", reason: "time" });
  assert.deepEqual([game.ply, clock.reserves, clock.allowance(game)], [1, [292.9, 300], 300]);
  assert.throws(() => clock.check(game, NaN), RangeError);
  assert.deepEqual([clock.pop(game), clock.reserves], ["g3g4", [300, 300]]);
  game.push("g3g4");
  assert.throws(() => clock.pop(game), { reason: "not_on_clock" });
});

test("Arimaa's clock banks time, and has a limit in turns", () => {
  const [game, clock] = [new Game("arimaa", { position: OPENING }), new Clock("15s/1m/50/0/2t")];
  clock.push(game, "Ee2n", 5);
  assert.deepEqual(clock.reserves, [65, 60]);
  clock.push(game, "ed7s", 20);
  assert.deepEqual(clock.check(game), { winner: "silver", reason: "score" });
});

test("names come in three languages", () => {
  assert.deepEqual(["en-GB", "zh", "zh-TW", "fr"].map(languageOf), [
    "en",
    "zh-Hans",
    "zh-Hant",
    null,
  ]);
  assert.equal(translate("lion", "zh-TW"), "獅");
  assert.equal(new Game("jungle").describe("g3g4", "zh-Hans"), "红方鼠从 g3 走到 g4。");
});
