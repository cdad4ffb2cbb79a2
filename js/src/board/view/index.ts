/** The element's shadow tree. */

import board from "../style/board.css";
import controls from "../style/controls.css";
import marks from "../style/marks.css";
import pieces from "../style/pieces.css";
import { Bar } from "./bar.js";
import { html } from "./dom.js";
import { Grid } from "./grid.js";
import { type Gestures, Input } from "./input.js";
import { Palette } from "./palette.js";

const sheet = new CSSStyleSheet();
sheet.replaceSync(board + pieces + marks + controls);

export class View {
  readonly grid = new Grid();
  readonly palette = new Palette();
  readonly bar: Bar;
  readonly element: HTMLElement;
  private readonly voice = html("div", { class: "voice", "aria-live": "polite" });

  constructor(root: ShadowRoot, gestures: Gestures, stepBack: () => void, endTurn: () => void) {
    this.bar = new Bar(stepBack, endTurn);
    const parts = [this.grid.element, this.palette.element, this.bar.element, this.voice];
    this.element = html("div", { class: "whole", hidden: "" }, ...parts);
    new Input(root, this.element, gestures);
    root.adoptedStyleSheets = [sheet];
    root.append(this.element);
  }

  /** Tells a screen reader. A new node is read out even if its words are the last ones again. */
  say(words: string): void {
    this.voice.replaceChildren(html("p", {}, words));
  }
}
