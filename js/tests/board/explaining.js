/** Refusals, warnings and marks. */

import assert from "node:assert/strict";

import { SETUPS } from "./playing.js";

const { deepEqual, equal, match } = assert;

const shuffle = (times, ...moves) => Array(times).fill(moves).flat();

/** A reason, a board, the taps that it refuses, and part of the English sentence. */
const REFUSALS = {
  jungle: [
    ["no_piece", {}, "d5", /no piece on d5/],
    ["wrong_side", {}, "a7", /blue rat belongs/],
    ["not_your_turn", { movable: "blue" }, "g3", /not your turn/],
    ["view_only", { movable: "none" }, "g3", /No piece can be moved/],
    ["game_over", { pieces: "Rd9 la9" }, "a9", /game is over/],
    ["out_of_reach", {}, "g3f4", /one square/],
    ["cannot_swim", {}, "c3c4", /Only a rat/],
    ["cannot_jump", {}, "c3c7", /cannot jump/],
    ["jump_blocked", { pieces: "Lb3 rb5" }, "b3b7", /rat on b5/],
    ["own_den", { pieces: "Ld2 rb5" }, "d2d1", /own den/],
    ["outranked", { pieces: "Ca1 la2" }, "a1a2", /blue lion is stronger/],
    ["elephant_takes_rat", { pieces: "Ea1 ra2" }, "a1a2", /cannot take the rat/],
    ["across_bank", { pieces: "Rb4 ea4" }, "b4a4", /river and the bank/],
    ["fight_in_water", { pieces: "Rb4 rb5", rules: "rats_fight_in_water=false" }, "b4b5", /fight/],
    ["trapped", { pieces: "Ld8 cc8", rules: "trapped_pieces_attack=false" }, "d8c8", /trap/],
    ["occupied", { pieces: "Ca1 Da2 Wb1 rg9" }, "a1", /cat on a1 has nowhere to go/],
    [
      "chase_7_3",
      { rules: "chase=7-3", moves: shuffle(3, "g1g2", "a9a8", "g2g1", "a8a9") },
      "g1g2",
      /entered g2 three times/,
    ],
  ],
  arimaa: [
    ["frozen", { pieces: "Cd4 hd5 Ra1 rh8" }, "d4", /gold cat on d4 is frozen/],
    ["rabbit_backward", { pieces: "Rd4 rh8" }, "d4d3", /backward/],
    ["no_pusher", { pieces: "Hd4 hd5 Ra1 rh8" }, "d4d5", /silver horse.*equal/],
    ["out_of_reach", { pieces: "Rd4 rh8" }, "d4e5", /one square/],
    [
      "push_on_last_step",
      { pieces: "Hd4 cd5 Ra1 rh8", draft: "Ra1n Ra2n Ra3n" },
      "d5",
      /two steps/,
    ],
    ["too_many_steps", { pieces: "Ra1 rh8", draft: "Ra1n Ra2n Ra3n Ra4n" }, "a5", /four steps/],
    ["no_change", { pieces: "Ra1 rh8", draft: "Ra1e Rb1e Rc1w" }, "b1a1", /must change/],
    ["no_change", { pieces: "Ra1 rh8", draft: "Ra1e Rb1w" }, "end", /must change/],
    ["empty_move", { pieces: "Ra1 rh8" }, "end", /at least one step/],
    [
      "repetition",
      { pieces: "Ra1 rh8", moves: shuffle(2, "Ra1e", "rh8w", "Rb1w", "rg8e").slice(0, -1) },
      "g8h8 end",
      /third time/,
    ],
    ["outside_home", {}, "a1a4", /two home rows/],
  ],
};

export const explaining = {
  async "each refusal gives its reason, and says it in words"(board) {
    for (const [name, cases] of Object.entries(REFUSALS)) {
      for (const [reason, options, taps, words] of cases) {
        await board.mount(name, options);
        if (taps !== "end") await board.tap(taps);
        if (taps.endsWith("end")) await board.click(".bar .end");
        const [refusal, ...more] = await board.events("refusal");
        deepEqual([refusal?.reason, more], [reason, []]);
        match(refusal.message, words);
        equal(await board.text(".bar p"), refusal.message);
        equal(await board.text(".voice"), refusal.message);
      }
    }
  },

  async "a dragged piece that cannot move is refused too, in the page's language"(board) {
    for (const [lang, words] of [
      ["zh-CN", /^d4 的金方猫被冻结/],
      ["zh-TW", /^d4 的金方貓被凍結/],
      ["fr", /^The gold cat/],
    ]) {
      await board.mount("arimaa", { pieces: "Cd4 hd5 Ra1 rh8", lang });
      await board.drag("d4", "e4");
      match((await board.events("refusal"))[0].message, words);
    }
  },

  async "a step that loses a piece or the game has a warning, and no capture's ring"(board) {
    await board.mount("arimaa", { moves: SETUPS });
    await board.tap("c2");
    deepEqual([await board.marked("loses_piece"), await board.marked("capture")], ["c3", ""]);
    equal(await board.text(".bar p"), "Careful: going to c3 loses the gold cat.");
    equal(await board.text(".voice"), "Careful: going to c3 loses the gold cat.");

    await board.mount("arimaa", { pieces: "Rc2 Eh2 rg2", selected: "c2" });
    equal(await board.marked("loses_game"), "c3");
    await board.tap("g2");
    equal(await board.marked("loses_game"), "g1");
    await board.tap("g1 g2");
    match(await board.text(".bar p"), /you lose the game/);

    const rules = "equals_both_die=true";
    await board.mount("jungle", { pieces: "Ca1 ca2 Rg1 rg9", rules, selected: "a1" });
    match(await board.label("a2"), /captures, loses your piece/);
  },

  async "a rabbit on the goal prompts the end of the turn"(board) {
    await board.mount("arimaa", { pieces: "Rd7 ra7" });
    await board.tap("d7d8");
    equal(await board.text(".bar p"), "Your rabbit is on the goal. End the turn to win.");
    await board.click(".bar .end");
    equal(await board.text(".bar p"), "The game is over: gold wins.");
  },

  async "every capture is shown, also two in one trap and one under a piece"(board) {
    await board.mount("arimaa", { pieces: "Ec4 Cd6 Dc6 Ra1 rh8 rg8" });
    await board.tap("d6d5 d5d6 d6c6");
    match(await board.label("c6"), /gold dog was captured here, gold cat was captured here/);
    equal(await board.run(() => all("[data-square=c6] .lost .token").length), 2);
    await board.mount("jungle", { pieces: "La1 ca2 rg9", moves: ["a1a2"] });
    match(await board.label("a2"), /^a2, red lion, .*blue cat was captured here/);
  },

  async "weakened and frozen pieces are marked, and keep their side's colour"(board) {
    await board.mount("jungle", { pieces: "ed2 Cc1" });
    equal(await board.label("d2"), "d2, blue elephant, rank 8, red trap, weakened by the trap");
    equal(await board.marked("weakened"), "d2");
    await board.mount("jungle", { pieces: "ed2 Cc1", rules: "own_traps_weaken=true" });
    equal(await board.marked("weakened"), "c1 d2");

    await board.mount("arimaa", { pieces: "Cd4 hd5 Ra1 rh8" });
    equal(await board.marked("frozen"), "d4");
    const [frozen, gold, silver] = await board.run(() =>
      ["d4", "a1", "h8"].map(
        (at) => getComputedStyle(all(`[data-square=${at}] .token`)[0]).backgroundColor,
      ),
    );
    equal(frozen, gold);
    assert.notEqual(frozen, silver);
  },

  async "a hint's numbered arrows go as its steps are taken, and a setup's are pieces"(board) {
    await board.mount("arimaa", { moves: SETUPS, hint: "Ee2n Cc2n Cc3x Hb2n" });
    deepEqual(await board.arrows(), ["e2e3 1", "c2c3 2", "b2b3 3"]);
    await board.tap("e2e3");
    deepEqual(await board.arrows(), ["c2c3 2", "b2b3 3"]);
    await board.mount("arimaa", { draft: SETUPS[0], hint: SETUPS[0].replace("Ra1", "Ca1") });
    deepEqual(await board.data(".square:has(.hinted)", "square"), ["a1"]);
  },

  async "the board fits its box, takes a theme, and keeps its names legible"(board) {
    for (const name of ["jungle", "arimaa"]) {
      await board.mount(name, { bare: true, moves: name === "arimaa" ? SETUPS : [] });
      for (const [width, height] of [
        [308, 600],
        [800, 330],
      ]) {
        const { frame, least, colour } = await board.run((css) => {
          board.style.cssText = `${css}; --trapline-frame: #010203`;
          const sizes = all(".name, .rank").map((it) => parseFloat(getComputedStyle(it).fontSize));
          const frame = all(".frame")[0].getBoundingClientRect().toJSON();
          const colour = getComputedStyle(all(".frame")[0]).backgroundColor;
          return { frame, least: Math.min(...sizes), colour };
        }, `width: ${width}px; max-height: ${height}px`);
        const spare = Math.min(width - frame.width, height - frame.height);
        assert.ok(Math.abs(spare) < 1.5, `${name} leaves ${spare} px of ${width} by ${height}`);
        deepEqual([least, colour], [11, "rgb(1, 2, 3)"]);
      }
    }
    await board.mount("jungle", { crop: "c2:b1" });
    deepEqual(await board.data(".square", "square"), ["b2", "c2", "b1", "c1"]);
  },
};
