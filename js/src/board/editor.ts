/** The editing mode, in which any piece may go anywhere. */

import type { Layout, Pieces } from "../index.js";

/** The brush that removes pieces. Every other brush is a piece's letter. */
export const ERASER = "erase";

export class Editor {
  brush: string | null = null;
  /** Without a brush, a tap picks a piece, and the next tap moves it. */
  selected: string | null = null;

  constructor(
    private readonly layout: Layout,
    public pieces: Pieces,
  ) {}

  /** The letter on each square, in the order of the squares. */
  get placement(): Record<string, string> {
    const squares = this.layout.squares.filter((square) => this.pieces[square]);
    return Object.fromEntries(squares.map((square) => [square, this.pieces[square]!.letter]));
  }

  /** Changes nothing if it throws. */
  set placement(placement: Readonly<Record<string, string>>) {
    const entries = Object.entries(placement).map(([square, letter]) => {
      const piece = this.layout.pieces.find((it) => it.letter === letter);
      if (!this.layout.squares.includes(square)) throw new RangeError(`no square is "${square}"`);
      if (!piece) throw new RangeError(`no piece has the letter "${letter}"`);
      return [square, piece] as const;
    });
    this.pieces = Object.fromEntries(entries);
    if (this.selected && !this.pieces[this.selected]) this.selected = null;
  }

  choose(brush: string): void {
    if (brush === ERASER && this.selected) return this.paint(this.selected, ERASER);
    [this.brush, this.selected] = [brush === this.brush ? null : brush, null];
  }

  tap(square: string): void {
    const { brush, selected } = this;
    const piece = this.pieces[square];
    if (brush) this.paint(square, piece?.letter === brush ? ERASER : brush);
    else if (selected) this.move(selected, square);
    else if (piece) this.selected = square;
  }

  /** A piece that is moved to no square is removed. */
  move(from: string, to: string | null): void {
    const piece = this.pieces[from];
    this.paint(from, ERASER);
    if (piece && to) this.paint(to, piece.letter);
  }

  /** A letter that the game does not have changes nothing. */
  paint(square: string, brush: string): void {
    const piece = this.layout.pieces.find(({ letter }) => letter === brush);
    this.pieces = { ...this.pieces };
    if (piece) this.pieces[square] = piece;
    else if (brush === ERASER) delete this.pieces[square];
    this.selected = null;
  }
}
