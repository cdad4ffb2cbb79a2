/** Whose turn it is in a saved game, and what a move or Undo makes of that game. */

import { type Game, LAYOUTS, type Side } from "trapline";

import { type Level, LEVELS, lineAt } from "../game/line";
import { switchesOf } from "../game/rules";
import type { SavedGame } from "../storage";

/** The person's side against the computer. Two players have none. */
export function yourSide({ line, opponent, side }: SavedGame): Side | undefined {
  return opponent === "computer" ? LAYOUTS[line.game].sides[side] : undefined;
}

/** The person's pieces are at the bottom. */
export function isFlipped({ opponent, side }: SavedGame): boolean {
  return opponent === "computer" && side === 1;
}

export function isComputersTurn(saved: SavedGame, game: Game): boolean {
  return saved.opponent === "computer" && game.sideToMove !== yourSide(saved) && !game.outcome;
}

/** Under the handicap rule the computer only proposes its setup, and the person may cut it down. */
export function isHandicapTurn(saved: SavedGame, game: Game): boolean {
  const hasHandicap = (): boolean => switchesOf(game.name, game.rules).get("handicap") === "true";
  return game.isSetup && isComputersTurn(saved, game) && hasHandicap();
}

export function withDraft(saved: SavedGame, soFar: string | null): SavedGame {
  return { ...saved, line: { ...saved.line, soFar } };
}

export function withMove(saved: SavedGame, move: string): SavedGame {
  return { ...saved, line: { ...saved.line, moves: [...saved.line.moves, move], soFar: null } };
}

/** A game counts at the easiest level that has moved in it. */
export function playedAt(saved: SavedGame, level: Level): SavedGame {
  return { ...saved, weakest: LEVELS.find((it) => it === level || it === saved.weakest) ?? level };
}

/** The game when the person last had a whole move to make, or null if there is no going back. */
export function undone(saved: SavedGame, game: Game): SavedGame | null {
  const { line, opponent, given } = saved;
  const isComputers = isComputersTurn(saved, game);
  if (game.outcome) return null;
  if (line.soFar !== null && !isComputers) return withDraft(saved, null);
  const ply = game.ply - (opponent === "computer" && !isComputers ? 2 : 1);
  if (ply < given) return null;
  // A setup comes back as it was arranged.
  const soFar = game.at(ply).isSetup ? (line.moves[ply] ?? null) : null;
  const weakest = ply === given ? null : saved.weakest;
  return { ...saved, line: { ...lineAt(line, ply), soFar }, weakest };
}
