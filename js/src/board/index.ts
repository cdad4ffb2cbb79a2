/** Importing this module defines the element `<trapline-board>`. */

import { TraplineBoard } from "./element.js";

export { arrowsOf } from "./notation.js";
export { explain } from "./text/index.js";
export type { Arrow, BoardEvents, Refusal, Target } from "./types.js";
export { TraplineBoard };

declare global {
  interface HTMLElementTagNameMap {
    "trapline-board": TraplineBoard;
  }
}

customElements.define("trapline-board", TraplineBoard);
