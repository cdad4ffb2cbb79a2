import { checkOptions } from "../errors.js";
import { Game } from "../game.js";
import { type Fields, GameRecord } from "../records/record.js";
import type { Side } from "../types.js";
import { Engine } from "./engine.js";
import type { Limits } from "./limits.js";

/** How a review thinks. The limits are for each position, and the default is 0.2 s. */
export interface ReviewOptions extends Limits {
  /** The engine to use. Without one, the review makes its own. */
  engine?: Engine;
  /** Stops the review, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Hears of each move as soon as it is judged, in any order. */
  onMove?: (judged: JudgedMove) => void;
}

/** How a position stands for the first player. */
export interface Assessment {
  /** The engine's score. A finished game has none. */
  readonly score: number | null;
  /** How many moves the winner needs for a forced win. It is negative if the second player wins. */
  readonly winIn: number | null;
  /** The share of a point that the first player can expect. */
  readonly expectedResult: number;
}

/** A move of a game, beside the one that the engine would have played. */
export interface JudgedMove {
  /** How many moves the game had once this one was played. */
  readonly ply: number;
  /** What a record writes before it, such as `12...` or `12s`. */
  readonly label: string;
  readonly mover: Side;
  readonly played: string;
  /** The engine's move. It is `played` if the two lead to the same position. */
  readonly best: string;
  /** The play that the engine expects, from `best`. */
  readonly line: readonly string[];
  readonly before: Assessment;
  readonly after: Assessment;
  /** The share of a point that the move gave away. */
  readonly loss: number;
  /** How bad the move is: it gave away at least 5%, 10% or 20% of a point. */
  readonly fault: "inaccuracy" | "mistake" | "blunder" | null;
}

/** A game that has been reviewed. */
export interface Review {
  /** Each move of the main line, but for Arimaa's setups. */
  readonly moves: readonly JudgedMove[];
  /** A copy of the record, with a score for each move, and a mark and a better line for a fault. */
  readonly record: GameRecord;
}

/**
 * Judges each move of a game by how the mover's prospects change over it.
 *
 * @example
 * const { moves } = await review(game, { nodes: 10_000 });
 * const blunders = moves.filter((move) => move.fault === "blunder");
 */
export async function review(
  source: Game | GameRecord,
  options: ReviewOptions = {},
): Promise<Review> {
  checkOptions(options, ["seconds", "nodes", "depth", "engine", "signal", "onMove"]);
  const { engine = new Engine(), signal, onMove } = options;
  const given = source instanceof Game ? new GameRecord({}, source) : source;
  const moves: JudgedMove[] = [];
  const onProgress = (judged: JudgedMove) => {
    moves.push(judged);
    onMove?.(judged);
  };
  try {
    const task = { review: given.fields() };
    const fields = await engine.run<Fields>(given.game, options, task, { signal, onProgress });
    moves.sort((first, second) => first.ply - second.ply);
    return { moves, record: GameRecord.ofFields(fields) };
  } finally {
    if (!options.engine) engine.close();
  }
}
