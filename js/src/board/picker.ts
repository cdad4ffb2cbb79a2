/** Which piece is picked up, and what a tap or a drop means. */

import type { Choice, Side } from "../index.js";
import type { Situation } from "./draft.js";
import type { Target } from "./types.js";

/** A choice to make, squares to refuse, or nothing but a change of the picked piece. */
export type Meaning = { choice: Choice } | { from: string; to: string | null } | null;

export class Picker {
  square: string | null = null;
  /** Whether the board picked it, and not the person, whose tap on it then keeps it. */
  private isOffered = false;
  /** The piece picked before this one. If this one is pushed, that is the likely pusher. */
  private previous: string | null = null;

  constructor(readonly situation: Situation) {}

  /** The choices of the picked piece. */
  get choices(): Choice[] {
    return this.situation.choices.filter(({ from }) => from === this.square);
  }

  canPick(square: string): boolean {
    return this.situation.choices.some(({ from }) => from === square);
  }

  pick(square: string | null): void {
    if (square !== this.square) this.previous = this.square;
    [this.square, this.isOffered] = [square, false];
  }

  /** Picks the piece that is likely to step next, after a step that was chosen in `before`. */
  offer(before: Picker, step: Choice, pushers: readonly string[]): void {
    const pusher = pushers.length === 1 ? pushers[0] : before.previous;
    const likely = { move: step.to, push: pusher, pull: null, swap: null }[step.kind];
    if (likely && this.canPick(likely)) [this.square, this.isOffered] = [likely, true];
  }

  /** @param takes Whether a piece captures by going to its victim's square, as in Jungle. */
  tap(square: string, takes: boolean): Meaning {
    const choice = this.choices.find(({ to }) => to === square);
    if (choice) return { choice };
    if (this.canPick(square)) {
      this.pick(square === this.square && !this.isOffered ? null : square);
      return null;
    }
    const { scene, side } = this.situation;
    const piece = scene.pieces[square];
    const isDestination = !piece || (takes && piece.side !== side);
    if (this.square && isDestination) return { from: this.square, to: square };
    this.pick(null);
    return { from: square, to: null };
  }

  drop(from: string, to: string, takes: boolean): Meaning {
    if (!this.canPick(from)) return { from, to: null };
    this.pick(from);
    const { scene, side } = this.situation;
    const isFriend = (square: string): boolean => scene.pieces[square]?.side === side;
    // An Arimaa piece that is dropped on an enemy means to push it, and so picks it as a tap does.
    const isOnEnemy = scene.pieces[to] && isFriend(from) && !isFriend(to);
    const isChoice = this.choices.some((choice) => choice.to === to);
    return isChoice || isOnEnemy ? this.tap(to, takes) : { from, to };
  }
}

export function targetOf({ to, kind, captures, outcome }: Choice, mover: Side): Target {
  const losesPiece = captures.some(({ piece }) => piece.side === mover);
  let warning: Target["warning"] = losesPiece ? "loses_piece" : null;
  if (outcome?.winner) warning = outcome.winner === mover ? null : "loses_game";
  return { to, kind, captures: captures.some(({ piece }) => piece.side !== mover), warning };
}
