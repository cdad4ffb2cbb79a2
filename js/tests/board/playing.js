/** Making moves. */

import assert from "node:assert/strict";

const { deepEqual, equal, match } = assert;

export const SETUPS = [
  "Ra1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Ee2 Cf2 Hg2 Rh2",
  "ra7 hb7 cc7 ed7 me7 cf7 hg7 rh7 ra8 rb8 rc8 dd8 de8 rf8 rg8 rh8",
];
const [STEP_BACK, END_TURN] = [".bar button:first-child", ".bar .end"];

const moves = async (board) => (await board.events("move")).map(({ move }) => move);

export const playing = {
  async "a move is made by taps, by a drag, by keys and by touch"(board) {
    await board.mount("jungle");
    await board.tap("g3");
    equal(await board.marked("move"), "f3 g2 g4");
    await board.tap("g4");
    await board.drag("a7", "a6");
    await board.run(() => all("[data-square=g3]")[0].focus());
    await board.type("ArrowUp", "ArrowRight", "Enter", "Escape");
    equal(await board.marked("selected"), "");
    await board.type(" ", "ArrowLeft", "Enter");
    const finger = await board.page.touchscreen.touchStart(...(await board.middle("a6")));
    await finger.move(...(await board.middle("b6")));
    await finger.end();
    deepEqual(await moves(board), ["g3g4", "a7a6", "g4f4", "a6b6"]);
    equal(await board.letters("f4 b6 g3"), "Rr.");
    match(await board.text(".voice"), /blue rat moves from a6 to b6/);
  },

  async "a flipped board has its squares, keys and drops the other way round"(board) {
    await board.mount("jungle", { flipped: true });
    equal((await board.data(".square", "square"))[0], "g1");
    await board.drag("g3", "g4");
    await board.tap("a7");
    await board.type("ArrowUp", "Enter");
    deepEqual(await moves(board), ["g3g4", "a7a6"]);
  },

  async "the pieces that can finish a push stay marked"(board) {
    await board.mount("arimaa", { pieces: "Ed4 He5 Cc5 Rh2 cd5 ra8" });
    equal(await board.marked("pushable"), "d5");
    await board.tap("d5d6");
    for (const elsewhere of ["h2", "a1", "c5", "d6"]) {
      await board.tap(elsewhere);
      equal((await board.events("refusal"))[0].reason, "unfinished_push");
      equal(await board.marked("pusher"), "d4 e5");
    }
    await board.tap("e5d5");
    await board.click(END_TURN);
    deepEqual(await moves(board), ["cd5n He5w"]);

    await board.mount("arimaa", { pieces: "Ed4 Rh2 cd5 ra8", draft: "cd5n" });
    await board.tap("h2 d5");
    equal(await board.run(() => board.draft), "cd5n Ed4n");
  },

  async "a piece dropped on an enemy becomes its pusher, and a pull follows a step"(board) {
    await board.mount("arimaa", { pieces: "Ed4 He5 Rh2 cd5 ra8" });
    await board.drag("e5", "d5");
    await board.tap("d6 d5 c5");
    equal(await board.marked("pullable"), "d6");
    await board.tap("d6d5");
    equal(await board.run(() => board.draft), "cd5n He5w Hd5w cd6s");
  },

  async "a fourth step waits, can be taken back, and survives a reload"(board) {
    await board.mount("arimaa", { moves: SETUPS });
    await board.tap("e2 e3 e4 e5 e6");
    deepEqual(await board.run(() => [game.ply, board.stepsLeft]), [2, 0]);
    deepEqual(await board.arrows(), ["e2e3 1", "e3e4 2", "e4e5 3", "e5e6 4"]);
    await board.click(STEP_BACK);
    await board.tap("c2c3");
    const draft = (await board.events("draft")).at(-1).draft;
    equal(draft, "Ee2n Ee3n Ee4n Cc2n Cc3x");
    await board.mount("arimaa", { moves: SETUPS, draft });
    await board.click(END_TURN);
    deepEqual(await moves(board), [draft]);
    await board.run(() => (game.popStep(), board.update()));
    equal(await board.run(() => board.draft), "Ee2n Ee3n Ee4n");

    await board.mount("arimaa", { moves: SETUPS, autoEnd: true });
    await board.tap("e2 e3 e4 e5 e6");
    deepEqual(await moves(board), ["Ee2n Ee3n Ee4n Ee5n"]);
  },

  async "swaps in a setup are taken back one by one, also across copies of the game"(board) {
    await board.mount("arimaa");
    const usual = await board.letters("a1 b2 e2");
    await board.tap("a1e2");
    const swapped = await board.letters("a1 b2 e2");
    equal(swapped, [...usual].reverse().join(""));
    await board.run(() => (board.game = game.clone()));
    await board.drag("b2", "a1");
    await board.click(STEP_BACK);
    equal(await board.letters("a1 b2 e2"), swapped);
    await board.click(STEP_BACK);
    deepEqual(await board.run(() => [board.draft, board.canStepBack]), [null, false]);
    await board.click(END_TURN);
    equal((await moves(board))[0].split(" ").length, 16);
  },

  async "a handicap leaves out the pieces on the middle ranks, but not the last rabbit"(board) {
    await board.mount("arimaa", { rules: "handicap=true", draft: "Ra1 Eb1 Mc1" });
    await board.tap("c1h5 b1g5 g5d2 a1c1 c1g5");
    equal((await board.events("refusal"))[0].reason, "no_rabbit");
    await board.click(END_TURN);
    deepEqual((await moves(board))[0].split(" ").sort(), ["Ed2", "Rc1"]);
    equal(await board.letters("c1 d2 h5"), "RE.");
  },

  async "a played move is in the game at once, and is then shown step by step"(board) {
    await board.mount("arimaa", { moves: SETUPS, draft: "Hb2n", movable: "silver" });
    const shown = await board.run(async () => {
      const seen = [];
      const note = () => seen.push(all("[data-piece=E]")[0].dataset.square);
      const grid = all("[role=grid]")[0];
      new MutationObserver(note).observe(grid, { subtree: true, childList: true });
      const showing = board.play("Ee2n Ee3n Ee4n");
      const { ply } = game;
      await showing;
      await board.replay();
      return [ply, seen.filter((square, at) => square !== seen[at - 1]).join(" "), events];
    });
    deepEqual(shown, [3, "e2 e3 e4 e5 e2 e3 e4 e5", []]);
  },

  async "a wrong move, draft, hint or game is refused, and changes nothing"(board) {
    await board.mount("arimaa", { moves: SETUPS, draft: "Hb2n" });
    const results = await board.run(() =>
      [
        () => board.play("Ra1n"),
        () => (board.draft = "Ee2n Ee3n Ee4n Ee5n Hb2n"),
        () => (board.hint = "<b>"),
        () => (board.game = "jungle"),
        () => (board.arrows = [["e2", "e3"]]),
        () => (board.placement = { z9: "R" }),
      ].map((act) => {
        try {
          act();
        } catch ({ name }) {
          return `${name} ${board.draft}`;
        }
      }),
    );
    const errors = ["IllegalMove", "IllegalMove", "Parse", "Type", "Range", "Range"];
    deepEqual(
      results,
      errors.map((name) => `${name}Error Hb2n`),
    );
  },

  async "the editing mode places, moves and removes pieces, and leaves the game alone"(board) {
    await board.mount("jungle", { pieces: "Ra1 Cb2 lg9", editing: true });
    await board.tap("a1b5");
    await board.click("[data-brush=e]");
    await board.tap("d9 c5 c5");
    await board.drag("[data-brush=T]", "d4");
    await board.drag("g9", [600, 20]);
    await board.click("[data-brush=erase]");
    await board.tap("b2");
    await board.type("ArrowUp", "w", "ArrowUp", "d", "Delete");
    deepEqual((await board.events("edit")).at(-1).placement, {
      b3: "w",
      d4: "T",
      b5: "R",
      d9: "e",
    });
    await board.run(() => (board.editing = false));
    equal(await board.letters("a1 b2 g9 d9"), "RCl.");
  },
};
