/**
 * The move in hand. It lives in the game, but for two things that a game cannot hold: a fourth step
 * that has not ended the turn, and the history of a setup.
 */

import { type Choice, type Game, IllegalMoveError, type Outcome, type Side } from "../index.js";
import { Arrangement } from "./arrangement.js";
import { placementOf, stepsOf } from "./notation.js";
import { type Scene, sceneOf, stillLife } from "./scene.js";

/** The board with the move in hand, and what may be done next. */
export interface Situation {
  readonly scene: Scene;
  readonly side: Side;
  readonly choices: readonly Choice[];
  /** How the game would end if the turn ended now. */
  readonly ending: Outcome | null;
}

/** The rules' cause of a refusal. */
export interface Cause {
  readonly reason: string;
  readonly square: string | null;
}

export class Draft {
  /** The fourth step with its capture, and the state of the game that it follows. */
  private fourth: { text: string; after: string } | null = null;
  private arranged: { arrangement: Arrangement; position: string } | null = null;

  /** The game may be replaced, or changed from outside, at any time. */
  constructor(public game: Game) {}

  /** Two drafts with the same key look and play alike. */
  get key(): string {
    return `${this.keyOfGame}|${this.held}`;
  }

  get text(): string | null {
    const soFar = this.game.turn?.soFar ?? null;
    return this.held ? `${soFar} ${this.held}` : soFar;
  }

  /** Changes nothing if it throws. */
  set text(text: string | null) {
    const before = this.text;
    try {
      this.replace(text);
    } catch (error) {
      this.replace(before);
      throw error;
    }
  }

  get arrangement(): Arrangement | null {
    const { game, arranged } = this;
    if (!game.isSetup) return null;
    const position = `${game.rules}|${game.position}`;
    if (arranged?.position !== position || arranged.arrangement.soFar !== game.turn!.soFar) {
      this.arranged = { arrangement: new Arrangement(game), position };
    }
    return this.arranged!.arrangement;
  }

  /** Whether a fourth step is held. */
  get isFull(): boolean {
    return this.held !== null;
  }

  get stepsLeft(): number {
    return this.held ? 0 : (this.game.turn?.stepsLeft ?? 0);
  }

  get canEnd(): boolean {
    const { game } = this;
    if (game.name !== "arimaa") return false;
    return this.held !== null || (game.isSetup && this.text === null) || game.canEndTurn();
  }

  get canStepBack(): boolean {
    return this.arrangement?.canUndo ?? this.text !== null;
  }

  /** This tries steps on the game, and leaves it as it was. */
  situation(): Situation {
    const { game, held, arrangement } = this;
    const side = game.sideToMove;
    if (arrangement) {
      const scene = stillLife({ ...game.pieces(), ...arrangement.pieces });
      return { scene, side, choices: arrangement.choices(), ending: null };
    }
    if (held) {
      game.pushStep(stepsOf(held)[0]!);
      const situation = { scene: sceneOf(game), side, choices: [], ending: game.outcome };
      game.popStep();
      return situation;
    }
    const scene = sceneOf(game);
    let ending = null;
    if (this.text !== null && game.canEndTurn()) {
      const { from, to } = scene.steps.at(-1)!;
      game.popStep();
      ending = game.play(from, to).outcome;
    }
    return { scene, side, choices: game.choices(), ending };
  }

  /** Why a piece cannot go to a square or, without one, anywhere. There must be no such choice. */
  whyNot(from: string, to: string | null): Cause {
    const { game, arrangement } = this;
    if (this.held) return { reason: "too_many_steps", square: null };
    const pushedFrom = game.turn?.pushedFrom;
    if (pushedFrom && !game.turn.pushers.includes(from) && !game.frozen().includes(from)) {
      return { reason: "unfinished_push", square: pushedFrom };
    }
    if (!arrangement) return game.whyNot(from, to ?? undefined)!;
    if (to) return { reason: arrangement.whyNot(from, to), square: to };
    return { reason: game.pieceAt(from) ? "wrong_side" : "no_piece", square: from };
  }

  /** Makes one of the situation's choices. */
  take({ from, to, text }: Choice, holdsFourth: boolean): void {
    const { game, arrangement } = this;
    if (arrangement) arrangement.swap(game, from, to);
    else if (holdsFourth && this.stepsLeft === 1) this.hold(text);
    else game.play(from, to);
  }

  stepBack(): void {
    const { game, arrangement } = this;
    if (arrangement) arrangement.undo(game);
    else if (this.held) this.fourth = null;
    else game.popStep();
  }

  /** Plays the move in hand, or returns why it cannot end here. */
  end(): Cause | null {
    const { game, held } = this;
    if (held) game.pushStep(stepsOf(held)[0]!);
    else {
      if (game.isSetup && this.text === null) game.arrange();
      const refusal = game.whyNotEndTurn();
      if (refusal) return refusal;
      game.endTurn();
    }
    this.forget();
    return null;
  }

  /** Drops a held step or a setup's history that belongs to another state of the game. */
  forget(): void {
    if (!this.held) this.fourth = null;
    if (!this.game.isSetup) this.arranged = null;
  }

  private get keyOfGame(): string {
    const { rules, ply, lastMove, position, turn } = this.game;
    return [rules, ply, lastMove, position, turn?.soFar].join("|");
  }

  private get held(): string | null {
    return this.fourth && this.fourth.after === this.keyOfGame ? this.fourth.text : null;
  }

  private hold(step: string): void {
    const lost = this.game.pushStep(step);
    this.game.popStep();
    const text = lost ? `${step} ${lost.piece.letter}${lost.square}x` : step;
    this.fourth = { text, after: this.keyOfGame };
  }

  private replace(text: string | null): void {
    const { game } = this;
    this.fourth = null;
    if (game.turn?.soFar) game.pop();
    if (!text) return;
    if (Object.keys(placementOf(text)).length > 0) return game.arrange(text);
    for (const step of stepsOf(text)) {
      if (this.held) throw new IllegalMoveError("a turn has at most four steps", "too_many_steps");
      if (this.stepsLeft === 1) this.hold(step);
      else game.pushStep(step);
    }
  }
}
