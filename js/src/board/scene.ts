/** What stands on the board at one moment, as plain data. */

import type { Game, Pieces, Step } from "../index.js";

export interface Scene {
  readonly pieces: Pieces;
  readonly frozen: readonly string[];
  readonly weakened: readonly string[];
  /** The steps that led here: those of the move in hand, or else of the last move. */
  readonly steps: readonly Step[];
}

export function sceneOf(game: Game): Scene {
  const [frozen, weakened] = [game.frozen(), game.weakened()];
  return { pieces: game.pieces(), frozen, weakened, steps: game.lastSteps() };
}

export function stillLife(pieces: Pieces): Scene {
  return { pieces, frozen: [], weakened: [], steps: [] };
}

/** The scene before each step of the last move. The game must have no move in progress. */
export function scenesOfLastMove(game: Game): Scene[] {
  const steps = game.lastSteps();
  const move = game.pop();
  const scenes: Scene[] = [{ ...sceneOf(game), steps: [] }];
  for (const step of steps.slice(0, -1)) {
    game.pushStep(step.text);
    scenes.push(sceneOf(game));
  }
  if (game.turn?.soFar) game.pop();
  game.push(move);
  return scenes;
}

export function haveSamePieces(first: Pieces, second: Pieces): boolean {
  const squares = Object.keys({ ...first, ...second });
  return squares.every((square) => first[square]?.letter === second[square]?.letter);
}
