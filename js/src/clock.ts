import { checkOptions, TraplineError } from "./errors.js";
import type { Game } from "./game.js";
import { call } from "./native.js";
import type { Outcome } from "./types.js";

/** How a clock ends a game: by a fallen flag, or by the score at the game's limit. */
export type TimeUp = Outcome<"time" | "score">;

/** The times of a game that is under way, in seconds. */
export interface ClockOptions {
  reserves?: readonly [number, number];
  elapsed?: number;
}

/** In whole microseconds, so that sums are exact. */
interface Times {
  control: string;
  reserves: [number, number];
  elapsed: number;
}

interface Charged {
  allowance: number | null;
  outcome: TimeUp | null;
  after: Times;
}

const SECOND = 1e6;

function microseconds(name: string, seconds: number): number {
  const time = Math.round(seconds * SECOND);
  if (typeof seconds === "number" && seconds >= 0 && Number.isSafeInteger(time)) return time;
  throw new RangeError(`${name} must be a number of seconds from 0, not ${seconds}`);
}

/**
 * Both players' time in one game. It never reads the time: you say how long each move took.
 *
 * @example
 * const clock = new Clock("5m+3s");
 * clock.push(game, "g3g4", 10);
 * clock.reserves; // [293, 300]
 */
export class Clock {
  /** @internal */
  times: Times;
  /** The times before each move that `push` played, under the number of moves before it. */
  private readonly before: Times[] = [];

  /**
   * @param control A base and an increment such as `5m+3s`, or Arimaa's form such as `30s/2m`.
   * @throws {ParseError} The text is not a time control.
   */
  constructor(control: string, options: ClockOptions = {}) {
    checkOptions(options, ["reserves", "elapsed"]);
    const { reserves, elapsed = 0 } = options;
    this.times = { ...call<Times>({ clock: control }), elapsed: microseconds("elapsed", elapsed) };
    if (reserves) {
      const [first, second] = reserves;
      this.times.reserves = [microseconds("a reserve", first), microseconds("a reserve", second)];
    }
  }

  /** The text of the time control. */
  get control(): string {
    return this.times.control;
  }

  /** Each side's seconds in reserve as of its last move, the first player's first. */
  get reserves(): [number, number] {
    const [first, second] = this.times.reserves;
    return [first / SECOND, second / SECOND];
  }

  /** The seconds of all moves so far. */
  get elapsed(): number {
    return this.times.elapsed / SECOND;
  }

  /** The most seconds that the game's next move may take, or `null` if there is no limit. */
  allowance(game: Game): number | null {
    const { allowance } = this.charged(game, 0);
    return allowance === null ? null : allowance / SECOND;
  }

  /** How the clock has ended the game if the next move has taken this long so far, or `null`. */
  check(game: Game, seconds = 0): TimeUp | null {
    return this.charged(game, seconds).outcome;
  }

  /**
   * Accounts for the game's next move, and does not play it. If the move came too late, the clock
   * is unchanged and the outcome is returned.
   */
  charge(game: Game, seconds: number): TimeUp | null {
    const { outcome, after } = this.charged(game, seconds);
    this.times = after;
    return outcome;
  }

  /**
   * Plays a whole move that took this long, and charges the mover. If the move came too late,
   * nothing changes and the outcome is returned.
   *
   * @throws {IllegalMoveError} The rules forbid the move.
   */
  push(game: Game, move: string, seconds: number): TimeUp | null {
    const [{ outcome, after }, ply] = [this.charged(game, seconds), game.ply];
    if (outcome) return outcome;
    game.push(move);
    this.before.length = ply;
    this.before.push(this.times);
    this.times = after;
    return null;
  }

  /**
   * Takes back the game's last move with its time, and returns the move. An Arimaa move in progress
   * is dropped instead, and the clock stays as it is.
   *
   * @throws {TraplineError} The last move was not played by {@link push}.
   */
  pop(game: Game): string {
    if (game.ply > 0 && !game.turn?.soFar) {
      const times = this.before[game.ply - 1];
      if (!times) throw new TraplineError("the last move was not on this clock", "not_on_clock");
      this.times = times;
      this.before.length = game.ply - 1;
    }
    return game.pop();
  }

  private charged(game: Game, seconds: number): Charged {
    return game.ask({ clock: [this.times, microseconds("seconds", seconds)] });
  }
}
