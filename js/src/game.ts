import { checkOptions, IllegalMoveError } from "./errors.js";
import { jungleMoves, tryJungleMove } from "./jungle-moves.js";
import { call, native } from "./native.js";
import type { Rules } from "./rules.js";
import { Slot } from "./slot.js";
import type * as types from "./types.js";
import type { Choice, GameJSON, GameName, Piece, Pieces, Side, Step } from "./types.js";

/** Where a {@link Game} starts. */
export interface GameOptions {
  /** The text of a position. The default is the usual start. */
  position?: string | null;
  /** A preset, switches or both, such as `leiden,tiger_jumps=none`. The default is `standard`. */
  rules?: string | Rules;
  /** Moves to play from there. */
  moves?: readonly string[];
}

interface State {
  position: string;
  sideToMove: Side;
  moveNumber: number;
  label: string;
  isSetup: boolean;
  outcome: types.Outcome | null;
  quietPlies: number | null;
  turn: types.Turn | null;
}

/**
 * A game of Jungle or Arimaa. Moves, squares and positions are text.
 *
 * A move costs the same however long the game is. A call that throws changes nothing.
 *
 * @example
 * const game = new Game("jungle", { position: "l6/7/3C3/7/7/7/7/7/7 w" });
 * game.destinations("d7").includes("d8"); // true
 * game.push("d7d8");
 */
export class Game {
  private slot: Slot;

  /** @throws {TraplineError} The position, the rules or one of the moves is wrong. */
  constructor(name: GameName, options: GameOptions = {}) {
    checkOptions(options, ["position", "rules", "moves"]);
    const { position, rules, moves } = options;
    const line = { game: name, start: position, rules: rules?.toString() };
    this.slot = new Slot({ ...line, moves: moves as string[] | undefined });
  }

  /**
   * The game that {@link toJSON} gave. Only `game` is required, and every move is checked.
   *
   * @throws {TraplineError} The position, the rules or one of the moves is wrong.
   */
  static fromJSON(json: Pick<GameJSON, "game"> & Partial<GameJSON>): Game {
    checkOptions(json, ["game", "rules", "start", "moves", "soFar"]);
    return Object.assign(Object.create(Game.prototype) as Game, { slot: new Slot(json) });
  }

  /** The game as plain data, with any move in progress. `JSON.stringify` calls this. */
  toJSON(): GameJSON {
    return { ...this.slot.line, moves: this.moves };
  }

  /** A copy, with any move in progress. */
  clone(): Game {
    return Game.fromJSON(this.slot.line);
  }

  /** A new game with only the first `ply` whole moves. A negative number counts from the end. */
  at(ply: number): Game {
    if (!Number.isInteger(ply) || Math.abs(ply) > this.ply) {
      throw new RangeError(`ply must be a whole number from ${-this.ply} to ${this.ply}`);
    }
    const { line } = this.slot;
    return Game.fromJSON({ ...line, moves: line.moves.slice(0, ply), soFar: null });
  }

  /** `jungle` or `arimaa`. */
  get name(): GameName {
    return this.slot.line.game;
  }

  /** The text of the rules: the nearer preset, and the switches that differ from it. */
  get rules(): string {
    return this.slot.line.rules;
  }

  /** The position that the game started from, with its move number. */
  get start(): string {
    return this.ask("start");
  }

  /** A new list of the whole moves so far. Arimaa's name their captures. */
  get moves(): string[] {
    return [...this.slot.line.moves];
  }

  /** How many whole moves have been played. */
  get ply(): number {
    return this.slot.line.moves.length;
  }

  /** The last whole move, or `null` at the start. */
  get lastMove(): string | null {
    return this.slot.line.moves.at(-1) ?? null;
  }

  /** The position after the last whole move. During an Arimaa turn it stays at the turn's start. */
  get position(): string {
    return this.ask<State>("state").position;
  }

  /** Whose move it is. */
  get sideToMove(): Side {
    return this.ask<State>("state").sideToMove;
  }

  /** The number of the next move. It grows after both sides have moved. */
  get moveNumber(): number {
    return this.ask<State>("state").moveNumber;
  }

  /** What a record writes before the next move: `12.`, `12...`, `12g` or `12s`. */
  get label(): string {
    return this.ask<State>("state").label;
  }

  /** How the game has ended, or `null` while it goes on. */
  get outcome(): types.Outcome | null {
    return native.is_over(this.slot.index) ? this.ask<State>("state").outcome : null;
  }

  /** Whether the next move is an Arimaa setup. */
  get isSetup(): boolean {
    return this.ask<State>("state").isSetup;
  }

  /** Jungle: how many plies have passed since the last capture. It is `null` in Arimaa. */
  get quietPlies(): number | null {
    return this.ask<State>("state").quietPlies;
  }

  /** Arimaa: the move in progress. It is `null` in Jungle. */
  get turn(): types.Turn | null {
    return this.ask<State>("state").turn;
  }

  /** How often the position has occurred, now included. */
  repetitions(): number {
    return this.ask("repetitions");
  }

  /** The pieces as they stand now, after any steps so far, and with a setup that is arranged. */
  pieces(): Pieces {
    return Object.fromEntries(this.ask<[string, Piece][]>("pieces"));
  }

  /** The piece on a square now, or `null`. */
  pieceAt(square: string): Piece | null {
    return this.ask({ pieceAt: square });
  }

  /** A drawing of the board in text. */
  toString(): string {
    return this.ask("diagram");
  }

  /**
   * The legal whole moves. A finished game has none. Arimaa has one turn for each resulting board.
   *
   * @throws {TraplineError} An Arimaa game is in its setup, or in the middle of a turn.
   */
  legalMoves(): string[] {
    return this.name === "jungle" ? jungleMoves(this.slot.index) : this.ask("legalMoves");
  }

  /**
   * Whether a whole move is legal now.
   *
   * @throws {ParseError} The text is not a move.
   */
  isLegal(move: string): boolean {
    return this.refusal({ check: move }) === null;
  }

  /**
   * Plays a whole move: a Jungle move, an Arimaa turn or an Arimaa setup.
   *
   * @throws {IllegalMoveError} The rules forbid the move.
   * @throws {ParseError} The text is not a move.
   */
  push(move: string): void {
    const { index, line } = this.slot;
    if (line.game === "jungle" && tryJungleMove(index, move)) line.moves.push(move);
    else this.change({ push: move });
  }

  /**
   * Takes back the move in progress or, if there is none, the last whole move. Returns it.
   *
   * @throws {TraplineError} The game is at its start.
   */
  pop(): string {
    return this.change("pop");
  }

  /** Arimaa: the legal next steps. A finished game has none, and so has a setup. */
  legalSteps(): string[] {
    return this.ask("legalSteps");
  }

  /**
   * Arimaa: takes a step, and returns what it captured. A fourth step ends the turn.
   *
   * @throws {IllegalMoveError} The rules forbid the step, or the turn could not end after it.
   */
  pushStep(step: string): types.Capture | null {
    return this.change({ pushStep: step });
  }

  /**
   * Arimaa: takes back the last step, and returns it. At the start of a turn, this reopens the turn
   * before.
   *
   * @throws {TraplineError} No step has been taken since the start or the last setup.
   */
  popStep(): string {
    return this.change("popStep");
  }

  /** Arimaa: whether {@link endTurn} would succeed. */
  canEndTurn(): boolean {
    return this.whyNotEndTurn() === null;
  }

  /** Arimaa: the error that {@link endTurn} would throw, or `null`. */
  whyNotEndTurn(): IllegalMoveError | null {
    return this.refusal("checkEnd");
  }

  /**
   * Arimaa: ends a turn of under four steps, or plays the setup that is arranged.
   *
   * @throws {IllegalMoveError} The move may not end here.
   */
  endTurn(): void {
    this.change("endTurn");
  }

  /**
   * Arimaa: puts a setup on the board as the move in progress, in place of any earlier one.
   * {@link play} then swaps its pieces, {@link endTurn} plays it, and {@link pop} clears it.
   *
   * @param setup The text of a setup, or its pieces. The default is a usual one. It may be short,
   * but only the rule `handicap=true` lets a short one be played.
   * @throws {IllegalMoveError} The setups are over, or a piece cannot stand there.
   */
  arrange(setup?: string | types.Placement): void {
    const text =
      typeof setup === "object"
        ? Object.entries(setup)
            .map(([square, piece]) => (typeof piece === "string" ? piece : piece.letter) + square)
            .join(" ")
        : setup;
    this.change({ arrange: text ?? null });
  }

  /** All that a player may do now by picking two squares: moves, steps, or swaps in a setup. */
  choices(): Choice[] {
    return this.ask("choices");
  }

  /** The squares that the piece on a square may go to now. */
  destinations(square: string): string[] {
    return this.ask({ destinations: square });
  }

  /**
   * Makes the one of the {@link choices} that has these squares, and returns it.
   *
   * @throws {IllegalMoveError} There is none.
   */
  play(from: string, to: string): Choice {
    return this.change({ play: [from, to] });
  }

  /**
   * The error that {@link play} would throw, or `null`. Without `to`, it says why the piece can go
   * nowhere.
   */
  whyNot(from: string, to?: string): IllegalMoveError | null {
    return this.refusal({ checkSquares: [from, to] });
  }

  /**
   * A legal whole move in words. During an Arimaa turn, the move counts from the turn's start.
   *
   * @param language A tag such as `en`, `zh-Hans` or `zh-TW`.
   */
  describe(move: string, language = "en"): string {
    return this.ask({ describe: [move, language] });
  }

  /**
   * A legal whole move, step by step. During an Arimaa turn, the move counts from the turn's start.
   * A Jungle move is one step, and a setup has none.
   */
  steps(move: string): Step[] {
    return this.ask({ steps: move });
  }

  /** The steps of the move in progress or, if there is none, of the last whole move. */
  lastSteps(): Step[] {
    return this.ask("lastSteps");
  }

  /** The legal whole moves that capture an enemy piece. */
  captures(): string[] {
    return this.ask("captures");
  }

  /** The squares of a side's pieces that the enemy could capture, if it moved from `position`. */
  threatened(side: Side): string[] {
    return this.ask({ threatened: side });
  }

  /** The squares of the frozen pieces now. Jungle has none. */
  frozen(): string[] {
    return this.ask("frozen");
  }

  /** The squares of the pieces that a trap exposes to any enemy. Arimaa has none. */
  weakened(): string[] {
    return this.ask("weakened");
  }

  /** Arimaa: whether a side could reach its goal in one turn from `position`. */
  canGoal(side: Side = this.sideToMove): boolean {
    return this.ask({ canGoal: side });
  }

  /** Arimaa: the squares of each side's pieces beside each trap now. */
  trapGuards(): Record<string, { gold: string[]; silver: string[] }> {
    const guards = this.ask<[string, [string[], string[]]][]>("trapGuards");
    return Object.fromEntries(guards.map(([trap, [gold, silver]]) => [trap, { gold, silver }]));
  }

  /** Arimaa: the framed pieces of both sides in `position`. */
  frames(): types.Frame[] {
    return this.ask("frames");
  }

  /** Arimaa: the hostages of both sides in `position`. */
  hostages(): types.Hostage[] {
    return this.ask("hostages");
  }

  /** Jungle: where the piece on a square could move or capture, if its side moved now. */
  attacks(square: string): string[] {
    return this.ask({ attacks: square });
  }

  /** Jungle: the squares of the pieces of both sides that attack a square. */
  attackers(square: string): string[] {
    return this.ask({ attackers: square });
  }

  /** Jungle: the moves that a piece would need to reach the enemy den on an empty board. */
  denDistance(square: string): number | null {
    return this.ask({ denDistance: square });
  }

  /**
   * Sends a `Question` of `crates/wasm/src/rules/question.rs`.
   * @internal
   */
  ask<T>(question: string | object): T {
    return call({ ask: [this.slot.index, question] });
  }

  private refusal(question: string | object): IllegalMoveError | null {
    try {
      return this.ask<null>(question);
    } catch (error) {
      if (error instanceof IllegalMoveError) return error;
      throw error;
    }
  }

  /** A change adds or removes one whole move at most. */
  private change<T>(change: string | object): T {
    const { index, line } = this.slot;
    const [result, [ply, last, soFar]] = call<[T, [number, string, string | null]]>({
      change: [index, change],
    });
    if (ply > line.moves.length) line.moves.push(last);
    line.moves.length = ply;
    line.soFar = soFar;
    return result;
  }
}
