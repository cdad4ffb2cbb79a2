/** The plain values that the board takes and gives. */

import type { Step } from "../index.js";

/** An arrow between two squares. */
export interface Arrow {
  readonly from: string;
  readonly to: string;
  /** Any CSS colour. `green`, which is the default, `red`, `blue` and `yellow` follow the theme. */
  readonly color?: string;
  /** A character or two, such as the number of a step. */
  readonly label?: string;
}

/** A square that the picked piece may go to. */
export interface Target {
  readonly to: string;
  readonly kind: Step["kind"];
  /** Whether going there captures an enemy piece. */
  readonly captures: boolean;
  /** What the mover would lose. In Arimaa, the game is lost only if the turn then ends. */
  readonly warning: "loses_piece" | "loses_game" | null;
}

/** Why a tap, a drop or the end of a turn was refused. */
export interface Refusal {
  /** The `reason` of the rules' error, or else `not_your_turn` or `view_only`. */
  readonly reason: string;
  /** The square at fault, if there is one. */
  readonly square: string | null;
  /** The square that was tapped first, if there is one. */
  readonly from: string | null;
  /** Where its piece was to go, if that was chosen. */
  readonly to: string | null;
  /** The reason as a sentence in the board's language. */
  readonly message: string;
}

/** The board's events. Each reports what the person did, after the board has changed. */
export interface BoardEvents {
  /** A whole move or setup has been played on the game. */
  move: CustomEvent<{ move: string }>;
  /** A step or a swap has been made, or taken back. */
  draft: CustomEvent<{ draft: string | null }>;
  /** A piece has been picked up or put down. */
  pick: CustomEvent<{ square: string | null; targets: Target[] }>;
  refusal: CustomEvent<Refusal>;
  /** The placement has changed in the editing mode. */
  edit: CustomEvent<{ placement: Record<string, string> }>;
}
