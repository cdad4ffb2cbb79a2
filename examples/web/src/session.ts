/** The game being played: the person's actions, the computer's answers, undo and hints. */

import type { Engine } from "./engine";
import { pause, stepThrough } from "./pace";
import { type Action, act, type Level, type Line, type Marks, type View, view } from "./rules";
import type { SavedGame } from "./saved";

/** An instant answer would hide the person's own move. */
const LEAST_THINKING_MS = 350;

export interface SessionEvents {
  /** Something that is shown has changed. */
  shown(): void;
  /** The game has changed, and has just ended if `ended` says so. */
  played(saved: SavedGame, ended: boolean): void;
  failed(why: unknown): void;
}

export class Session {
  saved: SavedGame;
  view: View;
  /** What is shown in place of `view` while the computer's steps are played out. */
  stage: View | null = null;
  hint: Marks | null = null;
  thinking: "move" | "hint" | null = null;
  private task = new AbortController();

  /** It waits until `resume`. */
  constructor(
    saved: SavedGame,
    private readonly engine: Engine,
    private readonly events: SessionEvents,
  ) {
    this.saved = saved;
    this.view = view(saved.line);
  }

  get isComputersTurn(): boolean {
    const { opponent, side } = this.saved;
    return opponent === "computer" && this.view.mover !== side && !this.view.ending;
  }

  get takesMoves(): boolean {
    return !this.view.ending && !this.isComputersTurn && !this.stage;
  }

  get hasSteps(): boolean {
    return this.saved.line.soFar !== null && !this.view.turn?.isSetup;
  }

  get canUndo(): boolean {
    return !this.view.ending && this.movesToUndo <= this.saved.line.moves.length;
  }

  /** Back to the last time that the person had a whole move to make. */
  private get movesToUndo(): number {
    if (this.hasSteps) return 0;
    return this.saved.opponent === "computer" && !this.isComputersTurn ? 2 : 1;
  }

  play(action: Action): void {
    if (!this.takesMoves) return;
    const line = act(this.saved.line, action);
    const isWholeMove = line.moves.length !== this.saved.line.moves.length;
    this.setLine(line);
    if (isWholeMove) this.restart();
    else this.events.shown();
  }

  undo(): void {
    if (!this.canUndo) return;
    this.setLine(act(this.saved.line, { undo: this.movesToUndo }));
    this.restart();
  }

  askForHint(): void {
    if (!this.takesMoves || this.thinking) return;
    this.run("hint", async (signal) => {
      const found = await this.engine.search(this.saved.line, "hint", signal);
      signal.throwIfAborted();
      this.hint = found.marks;
    });
  }

  setLevel(level: Level): void {
    this.saved = { ...this.saved, level };
    this.events.played(this.saved, false);
    this.resume();
  }

  /** Drops whatever the engine is doing. */
  wait(): void {
    this.task.abort();
    this.task = new AbortController();
    this.thinking = this.stage = null;
  }

  resume(): void {
    this.wait();
    if (this.isComputersTurn) return this.run("move", (signal) => this.answer(signal));
    this.offerSetup();
    this.events.shown();
  }

  private restart(): void {
    this.hint = null;
    this.resume();
  }

  private offerSetup(): void {
    if (this.view.turn?.isSetup && this.saved.line.soFar === null && !this.isComputersTurn) {
      this.setLine(act(this.saved.line, { arrange: null }));
    }
  }

  private async answer(signal: AbortSignal): Promise<void> {
    const line = act(this.saved.line, { undo: 0 });
    const [found] = await Promise.all([
      this.engine.search(line, this.saved.level, signal),
      pause(LEAST_THINKING_MS, signal),
    ]);
    signal.throwIfAborted();
    // The whole move is kept at once, so a reload in the middle of the show loses nothing.
    this.setLine(act(line, { move: found.marks.text }));
    const show = (stage: View): void => {
      this.stage = stage;
      this.events.shown();
    };
    await stepThrough(this.saved.line, show, signal);
    this.offerSetup();
  }

  private run(kind: "move" | "hint", work: (signal: AbortSignal) => Promise<void>): void {
    const { signal } = this.task;
    this.thinking = kind;
    this.events.shown();
    void work(signal)
      .catch((why: unknown) => {
        if (!signal.aborted) this.events.failed(why);
      })
      .then(() => {
        if (signal.aborted) return;
        this.thinking = this.stage = null;
        this.events.shown();
      });
  }

  private setLine(line: Line): void {
    this.view = view(line);
    this.saved = { ...this.saved, line, time: Date.now() };
    this.events.played(this.saved, this.view.ending !== null);
  }
}
