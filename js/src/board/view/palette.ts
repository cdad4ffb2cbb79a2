/** The editing mode's brushes: a row of pieces for each side, and an eraser. */

import { type GameName, type Language, LAYOUTS, pieceName } from "../../index.js";
import { ERASER } from "../editor.js";
import { TEXTS } from "../text/index.js";
import { picture } from "./art.js";
import { html, redraw } from "./dom.js";
import { drawToken } from "./square.js";

export class Palette {
  readonly element = html("div", { class: "palette", role: "group" });

  show(game: GameName, language: Language, brush: string | null): void {
    const { element } = this;
    const { pieces } = LAYOUTS[game];
    const button = (brush: string, name: string, face: Node): HTMLElement =>
      html(
        "button",
        { type: "button", "data-brush": brush, "aria-label": name, title: name },
        face,
      );
    redraw(element, [game, language], () => [
      ...pieces.map((piece) => button(piece.letter, pieceName(piece, language), drawToken(piece))),
      button(ERASER, TEXTS[language].erase, picture("cross")),
    ]);
    element.ariaLabel = TEXTS[language].palette;
    element.style.setProperty("--columns", String(pieces.length / 2 + 1));
    for (const it of element.querySelectorAll("button")) {
      it.ariaPressed = String(it.dataset.brush === brush);
    }
  }
}
