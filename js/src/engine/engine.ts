import type { Clock } from "../clock.js";
import { checkOptions } from "../errors.js";
import type { Game } from "../game.js";
import { checkedLimits, type Limits } from "./limits.js";
import { type Job, Runner } from "./runner.js";

/**
 * How well to play. `easy` picks at random, but captures when it can. `normal` looks a little
 * ahead, and sometimes slips. `hard` thinks for 1.5 s, and `hint` for 0.8 s.
 */
export type Level = "easy" | "normal" | "hard" | "hint";

/** How an {@link Engine} is made. */
export interface EngineOptions {
  /** The size of each game's table, in megabytes. The default is 16. */
  hashMb?: number;
}

/** What a search looks for. With no limit and no level, it thinks for 1.5 s. */
export interface SearchOptions extends Limits {
  level?: Level;
  /** How much Jungle's search shuns a draw, from 0 to 100. The default is 0, but not at "hard". */
  contempt?: number;
  /** The game's clock, of which the move takes a share. */
  clock?: Clock;
  /** How many of the best moves get a line. */
  multipv?: number;
  /** The whole moves to choose among. */
  moves?: readonly string[];
  /** Decides a level's chance choices, and Arimaa's setups. Without it, a level chooses anew. */
  seed?: number;
  /** Stops the search, which then rejects with the signal's reason. */
  signal?: AbortSignal;
  /** Hears the result so far after each depth. If it throws, the search rejects with that error. */
  onInfo?: (found: SearchResult) => void;
}

/** A move, and the play that the engine expects to follow it. */
export interface SearchLine {
  readonly move: string;
  /** How good it is for the side to move. 0 is even, and beyond 20,000 the result is forced. */
  readonly score: number;
  /** How many moves the mover needs for a forced win. It is negative if the mover loses. */
  readonly winIn: number | null;
  /** The share of a point that the mover can expect. */
  readonly expectedResult: number;
  /** The moves of both sides in turn, from `move`. All are legal. */
  readonly pv: readonly string[];
}

/** What a search has found: the line of the move to play, and how it came to it. */
export interface SearchResult extends SearchLine {
  /** This line and then the next best, up to `multipv` in all. */
  readonly lines: readonly SearchLine[];
  readonly depth: number;
  readonly nodes: number;
  readonly seconds: number;
}

/**
 * The engines of both games, in a worker. It keeps its tables from one search to the next.
 *
 * Nothing is loaded before the first search. Searches run one at a time, in the order of the calls.
 * If one fails to load or to run, it rejects, and the next one tries afresh.
 *
 * @example
 * const engine = new Engine();
 * const { move } = await engine.search(game, { level: "normal" });
 * game.push(move);
 */
export class Engine {
  private readonly runner = new Runner();
  private readonly hashMb: number;

  constructor(options: EngineOptions = {}) {
    checkOptions(options, ["hashMb"]);
    this.hashMb = options.hashMb ?? 16;
  }

  /**
   * Finds a whole move for the game as it is now. In Arimaa it may be a setup.
   *
   * During an Arimaa turn, every move that it finds begins with the steps so far. To play one,
   * `pop` those steps first.
   *
   * @throws {TraplineError} The game is over, or an option is out of range.
   */
  async search(game: Game, options: SearchOptions = {}): Promise<SearchResult> {
    checkOptions(options, SEARCH_OPTIONS);
    const { level, contempt, clock, multipv = 1, moves, signal, onInfo } = options;
    const seed = options.seed ?? (level ? Math.floor(Math.random() * 2 ** 32) : 0);
    const among = moves && [...moves];
    const wanted = { level, contempt, clock: clock?.times, multipv, moves: among, seed };
    return this.run(game, options, { search: wanted }, { signal, onProgress: onInfo });
  }

  /** Ends the worker. Any search under way rejects, and so does each later one. */
  close(): void {
    this.runner.close();
  }

  /** @internal */
  run<T>(game: Game, limits: Limits, task: object, job: Omit<Job, "game" | "request">): Promise<T> {
    const request = {
      line: game.toJSON(),
      hashMb: this.hashMb,
      limits: checkedLimits(limits),
      task,
    };
    return this.runner.run({ ...job, game: game.name, request });
  }
}

const SEARCH_OPTIONS: (keyof SearchOptions)[] = [
  "seconds",
  "nodes",
  "depth",
  "level",
  "contempt",
  "clock",
  "multipv",
  "moves",
  "seed",
  "signal",
  "onInfo",
];
