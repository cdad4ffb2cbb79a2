/** A game as plain data, which can be stored and compared. */

import { Game, type GameJSON, type GameName, type Step } from "trapline";

export const GAMES = ["jungle", "arimaa"] as const;
/** From the easiest. */
export const LEVELS = ["easy", "normal", "hard"] as const;
export const STEPS_IN_TURN = 4;

export type { GameName };
export type Level = (typeof LEVELS)[number];
/** 0 is red or gold. */
export type Player = 0 | 1;

/**
 * It differs from what `Game.toJSON` gives in two ways. `rules` stay as the player chose them,
 * where the library would name them after the nearest preset. `soFar` may have four steps, which
 * can still be taken back.
 */
export type Line = GameJSON;

export function newLine(game: GameName, rules = "standard"): Line {
  return { game, rules, start: null, moves: [], soFar: null };
}

/** The line's first whole moves. */
export function lineAt(line: Line, ply: number): Line {
  return { ...line, moves: line.moves.slice(0, ply), soFar: null };
}

/** The game after the line's whole moves. Throws if one of them, or `soFar`, is illegal. */
export function gameOf(line: Line): Game {
  const game = Game.fromJSON(line);
  if (game.ply > line.moves.length || game.turn?.soFar) game.pop();
  return game;
}

/** The game with the steps so far, or with the setup as it is arranged. A fourth step ends a turn. */
export function withSteps(line: Line): Game {
  return Game.fromJSON(line);
}

export function stepsSoFar(line: Line): Step[] {
  return line.soFar === null ? [] : withSteps(line).lastSteps();
}
