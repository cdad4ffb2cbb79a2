/** Plays a person's taps on a game, and says what came of them. */

import type { Choice, Game, Language } from "../index.js";
import { type Cause, Draft } from "./draft.js";
import { type Marks, marksOfOffers, marksOfPick } from "./marks.js";
import { type Meaning, Picker, targetOf } from "./picker.js";
import { promptOf, refusalOf } from "./speech.js";
import type { BoardEvents, Target } from "./types.js";

export interface Host {
  movable(): string;
  autoEnd(): boolean;
  language(): Language;
  report<K extends keyof BoardEvents>(type: K, detail: BoardEvents[K]["detail"]): void;
}

export class Controller {
  readonly draft: Draft;
  private known: { key: string; picker: Picker } | null = null;

  constructor(
    game: Game,
    private readonly host: Host,
  ) {
    this.draft = new Draft(game);
  }

  /** A picker lasts as long as the board stays the same. */
  get picker(): Picker {
    const { key } = this.draft;
    if (this.known?.key !== key) {
      this.draft.forget();
      this.known = { key, picker: new Picker(this.draft.situation()) };
    }
    return this.known.picker;
  }

  /** Why the person may not move now, or `null` if they may. */
  get lock(): string | null {
    const { outcome, sideToMove } = this.draft.game;
    const movable = this.host.movable();
    if (outcome) return "game_over";
    if (movable === "none") return "view_only";
    return movable === "both" || movable === sideToMove ? null : "not_your_turn";
  }

  get canEnd(): boolean {
    return !this.lock && this.draft.canEnd;
  }

  get canStepBack(): boolean {
    return !this.lock && this.draft.canStepBack;
  }

  get targets(): Target[] {
    const { choices, situation } = this.picker;
    return choices.map((choice) => targetOf(choice, situation.side));
  }

  get prompt(): string | null {
    return this.lock ? null : promptOf(this.draft, this.picker, this.host.language());
  }

  get marks(): Marks {
    const { picker, lock, draft } = this;
    const { pushedFrom, pushers } = draft.game.turn ?? {};
    return {
      ...(!lock && { ...marksOfOffers(picker), bench: draft.arrangement?.bench ?? [] }),
      ...(pushedFrom && !draft.isFull && { pusher: pushers, vacated: [pushedFrom] }),
      ...marksOfPick(picker),
    };
  }

  tap(square: string): void {
    const { name, turn } = this.draft.game;
    this.act([square, null], (picker) => {
      // The only piece that can finish a push need not be picked first.
      if (square === turn?.pushedFrom && turn.pushers.length === 1) picker.pick(turn.pushers[0]!);
      return picker.tap(square, name === "jungle");
    });
  }

  drop(from: string, to: string): void {
    this.act([from, to], (picker) => picker.drop(from, to, this.draft.game.name === "jungle"));
  }

  /** Picks a piece up if it can move, and else puts the picked one down. */
  pick(square: string | null): void {
    const before = this.picker.square;
    this.picker.pick(square && this.picker.canPick(square) ? square : null);
    this.reportPick(before);
  }

  endTurn(): boolean {
    const { lock, draft } = this;
    const cause = lock ? { reason: lock, square: null } : draft.end();
    if (cause) this.refuse(cause, [null, null]);
    else this.host.report("move", { move: draft.game.lastMove! });
    return !cause;
  }

  stepBack(): boolean {
    if (!this.canStepBack) return false;
    this.draft.stepBack();
    this.host.report("draft", { draft: this.draft.text });
    return true;
  }

  private act(squares: [string, string | null], interpret: (picker: Picker) => Meaning): void {
    const { lock, picker } = this;
    if (lock) return this.refuse({ reason: lock, square: null }, squares);
    const before = picker.square;
    const meaning = interpret(picker);
    if (meaning && "choice" in meaning) return this.take(meaning.choice, before);
    // The refusal comes last, so that a page which shows both is left showing it.
    this.reportPick(before);
    if (meaning)
      this.refuse(this.draft.whyNot(meaning.from, meaning.to), [meaning.from, meaning.to]);
  }

  private take(choice: Choice, picked: string | null): void {
    const { draft, picker, host } = this;
    const { game } = draft;
    const { ply, isSetup } = game;
    draft.take(choice, !host.autoEnd());
    if (game.ply > ply) return host.report("move", { move: game.lastMove! });
    if (!isSetup) this.picker.offer(picker, choice, game.turn!.pushers);
    host.report("draft", { draft: draft.text });
    this.reportPick(picked);
  }

  private reportPick(before: string | null): void {
    const { square } = this.picker;
    if (square !== before) this.host.report("pick", { square, targets: this.targets });
  }

  private refuse(cause: Cause, squares: [string | null, string | null]): void {
    this.host.report("refusal", refusalOf(cause, squares, this.draft.game, this.host.language()));
  }
}
