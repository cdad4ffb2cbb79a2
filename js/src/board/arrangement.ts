/** An Arimaa setup that is being arranged, with its earlier forms. */

import { type Choice, type Game, LAYOUTS, type Piece, type Pieces, Rules } from "../index.js";

/** The middle ranks, which are empty in a setup. Under a handicap, a piece there is left out. */
const BENCH = LAYOUTS.arimaa.squares.filter((square) => /[45]/.test(square));

interface Form {
  /** The side's pieces, at home or on the bench. */
  readonly pieces: Pieces;
  /** The game's move in progress while it has this form. */
  readonly soFar: string | null;
}

export class Arrangement {
  readonly bench: readonly string[];
  private readonly home: readonly string[];
  private readonly earlier: Form[] = [];
  private form: Form;

  /** Starts from the setup that is arranged in the game, or else from the usual one. */
  constructor(game: Game) {
    const usual = game.clone();
    usual.arrange();
    const army = piecesOfMover(usual);
    const soFar = game.turn!.soFar;
    const pieces = soFar === null ? army : piecesOfMover(game);
    const absent = Object.values(army);
    for (const { role } of Object.values(pieces)) {
      absent.splice(absent.map((piece) => piece.role).indexOf(role), 1);
    }
    absent.forEach((piece, index) => (pieces[BENCH[index]!] = piece));
    this.bench = new Rules("arimaa", game.rules).switches.handicap ? BENCH : [];
    this.home = Object.keys(army);
    this.form = { pieces, soFar };
  }

  get pieces(): Pieces {
    return this.form.pieces;
  }

  get soFar(): string | null {
    return this.form.soFar;
  }

  get canUndo(): boolean {
    return this.earlier.length > 0;
  }

  /** A piece may change places with another kind, or go to an empty square. A rabbit must stay. */
  choices(): Choice[] {
    return Object.entries(this.pieces).flatMap(([from, piece]) =>
      [...this.home, ...this.bench]
        .filter((to) => this.pieces[to]?.role !== piece.role && this.keepsRabbit(from, to))
        .map((to): Choice => {
          const kind = this.pieces[to] ? "swap" : "move";
          return { text: "", from, to, piece, kind, captures: [], outcome: null };
        }),
    );
  }

  /** Why two squares are not among the choices. */
  whyNot(from: string, to: string): string {
    if (!this.home.includes(to) && !this.bench.includes(to)) return "outside_home";
    return this.keepsRabbit(from, to) ? "same_piece" : "no_rabbit";
  }

  swap(game: Game, from: string, to: string): void {
    const pieces = swapped(this.pieces, from, to);
    game.arrange(this.atHome(pieces));
    this.earlier.push(this.form);
    this.form = { pieces, soFar: game.turn!.soFar };
  }

  undo(game: Game): void {
    this.form = this.earlier.pop()!;
    if (this.form.soFar === null) game.pop();
    else game.arrange(this.form.soFar);
  }

  private atHome(pieces: Pieces): Pieces {
    return Object.fromEntries(Object.entries(pieces).filter(([at]) => this.home.includes(at)));
  }

  private keepsRabbit(from: string, to: string): boolean {
    const pieces = swapped(this.pieces, from, to);
    return this.home.some((square) => pieces[square]?.role === "rabbit");
  }
}

function piecesOfMover(game: Game): Pieces {
  const side = game.sideToMove;
  return Object.fromEntries(Object.entries(game.pieces()).filter(([, it]) => it.side === side));
}

function swapped(pieces: Pieces, from: string, to: string): Pieces {
  const places = ([at, piece]: [string, Piece]): [string, Piece] => [
    at === from ? to : at === to ? from : at,
    piece,
  ];
  return Object.fromEntries(Object.entries(pieces).map(places));
}
