import { checkOptions } from "./errors.js";
import { call } from "./native.js";
import type { Rules } from "./rules.js";
import type { GameName, Piece, Pieces, Side } from "./types.js";

/** What a {@link Builder} starts with. */
export interface BuilderOptions {
  /** The text of a position, which need not be valid. The default is an empty board. */
  position?: string | null;
  rules?: string | Rules;
}

interface Built {
  text: string;
  pieces: [string, Piece][];
  sideToMove: Side;
}

/**
 * Any placement of pieces, valid or not, as a position editor needs.
 *
 * @example
 * const position = new Builder("jungle").place("d7", "C").place("a9", "l").build();
 * const game = new Game("jungle", { position });
 */
export class Builder {
  readonly name: GameName;
  /** The text of the rules that {@link build} checks under. */
  rules: string;
  private built: Built;

  /** @throws {ParseError} The text is not a position. */
  constructor(name: GameName, options: BuilderOptions = {}) {
    checkOptions(options, ["position", "rules"]);
    this.name = name;
    this.rules = options.rules?.toString() ?? "standard";
    this.built = call({ edit: [name, options.position, "read"] });
  }

  /** Whose move it is. */
  get sideToMove(): Side {
    return this.built.sideToMove;
  }

  set sideToMove(side: Side) {
    this.edit({ side });
  }

  /** The pieces on the board. */
  pieces(): Pieces {
    return Object.fromEntries(this.built.pieces);
  }

  /** Puts a piece, or the piece with this letter, on a square, in place of any other. */
  place(square: string, piece: Piece | string): this {
    return this.edit({ set: [square, typeof piece === "string" ? piece : piece.letter] });
  }

  /** Empties a square. */
  remove(square: string): this {
    return this.edit({ set: [square, null] });
  }

  /**
   * The text of the position, if it is valid. A finished position is valid.
   *
   * @throws {InvalidPositionError} The rules do not allow the placement. Its `reason` is
   * `too_many`, `in_water`, `in_own_den`, `both_dens_entered`, `no_pieces` or `unguarded`.
   */
  build(): string {
    return call<Built>({ edit: [this.name, this.built.text, { build: this.rules }] }).text;
  }

  /** The text of the placement, valid or not. */
  toString(): string {
    return this.built.text;
  }

  private edit(edit: object): this {
    this.built = call({ edit: [this.name, this.built.text, edit] });
    return this;
  }
}
