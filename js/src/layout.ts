import { call } from "./native.js";
import type { GameName, Piece, Side } from "./types.js";

/** What a square is, whatever stands on it. */
export interface Terrain {
  readonly kind: "land" | "water" | "trap" | "den";
  /** The side that defends a den or a Jungle trap. */
  readonly owner: Side | null;
}

/** A game's board and pieces. */
export interface Layout {
  readonly files: number;
  readonly ranks: number;
  /** In the order that they move. */
  readonly sides: readonly [Side, Side];
  /** Rank by rank, from a1. */
  readonly squares: readonly string[];
  readonly terrain: Readonly<Record<string, Terrain>>;
  /** Each kind of piece: the first player's from the weakest, and then the second player's. */
  readonly pieces: readonly Piece[];
}

/**
 * The board and the pieces of each game.
 *
 * @example
 * LAYOUTS.jungle.terrain.d9; // { kind: "den", owner: "blue" }
 */
export const LAYOUTS: Readonly<Record<GameName, Layout>> = {
  jungle: layout("jungle"),
  arimaa: layout("arimaa"),
};

function layout(name: GameName): Layout {
  type Listed = Omit<Layout, "squares" | "terrain"> & { terrain: [string, Terrain][] };
  const { terrain, ...rest } = call<Listed>({ layout: name });
  const squares = terrain.map(([square]) => square);
  return { ...rest, squares, terrain: Object.fromEntries(terrain) };
}
