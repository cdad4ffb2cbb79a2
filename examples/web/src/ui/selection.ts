/** Which piece is picked up, and what a tap means. */

import type { Choice, View } from "../rules";

export class Selection {
  square: string | null = null;
  /** Whether the page picked it, and not the person, whose tap on it then keeps it. */
  private isOffered = false;
  /** Where an Arimaa turn is likely to go on from, by preference. */
  private likely: string[] = [];
  private previous: string | null = null;
  private view: View | null = null;
  private choices: Choice[] = [];

  /** The choices of the piece that is picked up. */
  get targets(): Choice[] {
    return this.choices.filter((choice) => choice.from === this.square);
  }

  follow(view: View, takesMoves: boolean): void {
    this.choices = takesMoves ? view.choices : [];
    if (view === this.view && takesMoves) return;
    const origins = [...new Set(this.choices.map((choice) => choice.from))];
    const goesOn = view.turn && view.position === this.view?.position;
    const pusher = view.turn?.pushedFrom && origins.length === 1 ? origins : [];
    const wanted = [...pusher, ...(goesOn ? this.likely : [])];
    this.square = wanted.find((square) => origins.includes(square)) ?? null;
    [this.view, this.isOffered, this.likely] = [view, true, []];
  }

  /** Returns the choice that the tap completes, if it does. */
  tap(square: string): Choice | null {
    const chosen = this.targets.find((choice) => choice.to === square);
    if (chosen) {
      const next = { move: square, push: this.previous, pull: null, swap: null }[chosen.kind];
      [this.square, this.likely] = [null, next ? [next] : []];
      return chosen;
    }
    const canMove = this.choices.some((choice) => choice.from === square);
    const putsDown = square === this.square && !this.isOffered;
    this.previous = this.square;
    [this.square, this.isOffered] = [canMove && !putsDown ? square : null, false];
    return null;
  }
}
