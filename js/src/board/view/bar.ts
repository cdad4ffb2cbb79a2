/** Under the board: a line of text and, in Arimaa, the buttons for a turn. */

import type { Text } from "../text/index.js";
import { html, redraw } from "./dom.js";

const STEPS = 4;

export interface BarLook {
  readonly message: string;
  /** `null` in Jungle. */
  readonly turn: {
    readonly isSetup: boolean;
    readonly stepsLeft: number;
    readonly canStepBack: boolean;
    readonly canEnd: boolean;
  } | null;
}

export class Bar {
  private readonly message = html("p", { part: "message" });
  private readonly back = html("button", { type: "button", part: "button" });
  private readonly steps = html("span", { class: "steps", role: "img" });
  private readonly end = html("button", { type: "button", part: "button", class: "end" });
  private readonly buttons = html("div", {}, this.back, this.steps, this.end);
  readonly element = html("div", { class: "bar" }, this.message, this.buttons);

  constructor(stepBack: () => void, endTurn: () => void) {
    this.back.addEventListener("click", stepBack);
    // The second half of a double click would end the other side's move.
    this.end.addEventListener("click", ({ detail }) => detail > 1 || endTurn());
  }

  show({ message, turn }: BarLook, text: Text): void {
    this.message.textContent = message;
    this.buttons.hidden = !turn;
    if (!turn) return;
    const { isSetup, stepsLeft, canStepBack, canEnd } = turn;
    this.back.textContent = text.stepBack;
    this.back.ariaDisabled = String(!canStepBack);
    // It is never disabled, since a press then says why the turn cannot end.
    this.end.textContent = isSetup ? text.ready : text.endTurn;
    this.end.classList.toggle("ready", canEnd);
    this.steps.hidden = isSetup;
    this.steps.ariaLabel = text.stepsLeft(stepsLeft);
    redraw(this.steps, stepsLeft, () =>
      Array.from({ length: STEPS }, (_, at) => html("i", { class: at < stepsLeft ? "left" : "" })),
    );
  }
}
