/** A game as plain data, which can be stored and compared. */

import { Game } from "trapline";

export const GAMES = ["jungle", "arimaa"] as const;
export const LEVELS = ["easy", "normal", "hard"] as const;

export type GameName = (typeof GAMES)[number];
export type Level = (typeof LEVELS)[number];
/** 0 is red or gold. */
export type Player = 0 | 1;

export interface Line {
  game: GameName;
  /** As the player chose them. The library would name them after the nearest rule set. */
  rules: string;
  /** A position's text, or null for the usual start. */
  start: string | null;
  moves: string[];
  /** Arimaa: the steps of a turn in progress, or a setup that is being arranged. */
  soFar: string | null;
}

export function newLine(game: GameName, rules = "standard"): Line {
  return { game, rules, start: null, moves: [], soFar: null };
}

/** The game after the line's moves and steps. Throws if one is illegal. */
export function gameOf(line: Line): Game {
  const game = new Game(line.game, { rules: line.rules, position: line.start ?? undefined });
  for (const move of line.moves) game.push(move);
  return game;
}
