/** The plain values that the package takes and gives. */

/** Which game is played. */
export type GameName = "jungle" | "arimaa";

/** Red moves first in Jungle, and gold in Arimaa. */
export type Side = "red" | "blue" | "gold" | "silver";

/** An animal of either game. */
export type Role =
  | "rat"
  | "rabbit"
  | "cat"
  | "dog"
  | "wolf"
  | "leopard"
  | "tiger"
  | "lion"
  | "horse"
  | "camel"
  | "elephant";

/** An animal of one side. */
export interface Piece {
  readonly side: Side;
  readonly role: Role;
  /** As in a position's text. The first player's letters are upper case. */
  readonly letter: string;
}

/** The piece on each square that has one, such as `pieces.d4`. */
export type Pieces = Record<string, Piece>;

/** Pieces to put on squares, each given as a piece or as its letter. */
export type Placement = Readonly<Record<string, Piece | string>>;

/** A rule that ends a game on the board. */
export type Reason =
  "den" | "goal" | "elimination" | "immobilization" | "no_capture" | "repetition";

/** Anything that ends a game, on the board or off it. */
export type Termination =
  | Reason
  | "time"
  | "resignation"
  | "forfeit"
  | "illegal_move"
  | "score"
  | "abandonment"
  | "max_moves"
  | "agreement"
  | "adjudication"
  | "unknown";

/** How a game ended. */
export interface Outcome<Why extends Termination = Reason> {
  /** `null` for a draw. */
  readonly winner: Side | null;
  readonly reason: Why;
}

/** A piece that leaves the board, and the square that it leaves from. */
export interface Capture {
  readonly square: string;
  readonly piece: Piece;
}

/** One piece going from one square to another: a Jungle move, or one step of an Arimaa turn. */
export interface Step {
  /** The Jungle move, or the Arimaa step without its capture. */
  readonly text: string;
  readonly from: string;
  readonly to: string;
  readonly piece: Piece;
  /**
   * In a `push` or a `pull`, the piece is the enemy's. The step of the pusher or the puller is a
   * `move`. A `swap` rearranges a setup, and its `text` is the whole setup after it.
   */
  readonly kind: "move" | "push" | "pull" | "swap";
  /** The pieces of either side that the step removes. */
  readonly captures: readonly Capture[];
}

/** A step that the side to move may take now. */
export interface Choice extends Step {
  /**
   * How the game would end with this step. In Arimaa, that is if the turn then ended as soon as it
   * could.
   */
  readonly outcome: Outcome | null;
}

/** The Arimaa move in progress, which may have no step yet. */
export interface Turn {
  /** The steps so far with their captures, or the setup that is arranged, or `null`. */
  readonly soFar: string | null;
  /** How many steps may still be taken. A setup has none. */
  readonly stepsLeft: number;
  /** In the middle of a push, the square that the next step must fill. */
  readonly pushedFrom: string | null;
  /** In the middle of a push, the squares of the pieces that can finish it. */
  readonly pushers: readonly string[];
}

/** A game as plain data. */
export interface GameJSON {
  game: GameName;
  rules: string;
  /** The position that the game started from, or `null` for the usual start. */
  start: string | null;
  moves: string[];
  /** The same as {@link Turn.soFar}. */
  soFar: string | null;
}

/** An Arimaa piece that cannot leave its trap, and so pins its only guard. */
export interface Frame {
  readonly trap: string;
  readonly guard: string;
}

/** A frozen Arimaa piece that would be lost on a trap if one defender left. */
export interface Hostage {
  readonly square: string;
  readonly trap: string;
  readonly defender: string;
}
