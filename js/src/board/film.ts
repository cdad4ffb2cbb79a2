/** A move that is being shown step by step. */

import { haveSamePieces, type Scene } from "./scene.js";
import { type Grid, SLIDE_SHARE } from "./view/grid.js";

export class Film {
  /** What to draw in place of the game, or `null` once the film has ended. */
  scene: Scene | null = null;
  private isStopped = false;

  /** @param key The state of the game that the film leads up to. */
  constructor(readonly key: string) {}

  async run(scenes: readonly Scene[], grid: Grid, draw: () => void): Promise<void> {
    const startsInView = haveSamePieces(scenes[0]!.pieces, grid.pieces);
    for (const scene of [...scenes.slice(startsInView ? 1 : 0), null]) {
      if (this.isStopped) return;
      this.scene = scene;
      draw();
      const time = grid.stepTime * (scene ? 1 : SLIDE_SHARE);
      await new Promise((resolve) => setTimeout(resolve, time));
    }
  }

  stop(): void {
    [this.scene, this.isStopped] = [null, true];
  }
}
