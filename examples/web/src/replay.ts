/** A finished game, looked through. */

import { pause, stepThrough } from "./pace";
import { type Line, type View, view } from "./rules";
import type { SavedGame } from "./saved";

const MOVE_MS = 700;

export class Replay {
  /** How many moves have been played. */
  ply = 0;
  view: View;
  private playing: AbortController | null = null;

  constructor(
    readonly saved: SavedGame,
    private readonly shown: () => void,
  ) {
    this.view = view(this.line);
  }

  get length(): number {
    return this.saved.line.moves.length;
  }

  get isPlaying(): boolean {
    return this.playing !== null;
  }

  private get line(): Line {
    const { line } = this.saved;
    return { ...line, moves: line.moves.slice(0, this.ply), soFar: null };
  }

  /** Also stops playing. */
  goTo(ply: number): void {
    this.playing?.abort();
    this.playing = null;
    this.ply = Math.max(0, Math.min(ply, this.length));
    this.show(view(this.line));
  }

  playOrPause(): void {
    if (this.playing) return this.goTo(this.ply);
    if (this.ply === this.length) this.ply = 0;
    const { signal } = (this.playing = new AbortController());
    this.show(view(this.line));
    this.playOn(signal).catch((why: unknown) => {
      if (!signal.aborted) throw why;
    });
  }

  private async playOn(signal: AbortSignal): Promise<void> {
    while (this.ply < this.length) {
      await pause(MOVE_MS, signal);
      this.ply += 1;
      await stepThrough(this.line, (stage) => this.show(stage), signal);
      this.show(view(this.line));
    }
    this.goTo(this.length);
  }

  private show(shown: View): void {
    this.view = shown;
    this.shown();
  }
}
