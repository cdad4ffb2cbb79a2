/** The page's half of `driver.js`. */

import "../../dist/board.js";

import { Builder, Game } from "../../dist/index.js";

addEventListener("securitypolicyviolation", ({ violatedDirective }) => {
  throw new Error(`the board broke the policy ${violatedDirective}`);
});

/** Replaces the board. `pieces` is a text such as `Ed4 rd5`, with the first player to move. */
function mount(name, { pieces, rules, moves, ...properties } = {}) {
  const builder = new Builder(name, { rules });
  for (const piece of pieces?.split(" ") ?? []) builder.place(piece.slice(1), piece[0]);
  const game = new Game(name, { rules, moves, position: pieces && builder.build() });
  const board = Object.assign(document.createElement("trapline-board"), { game }, properties);
  board.style.cssText = "width: 360px; --trapline-step-time: 0ms";
  const events = [];
  for (const type of ["move", "draft", "pick", "refusal", "edit"]) {
    board.addEventListener(type, ({ detail }) => events.push({ type, ...detail }));
  }
  document.body.replaceChildren(board);
  const all = (selector) => [...board.shadowRoot.querySelectorAll(selector)];
  Object.assign(window, { board, game, events, all });
}

Object.assign(window, { Game, mount });
