/** Where a replay stands, and the ways to move it. */

import type { RefObject } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { TraplineBoard } from "trapline/board";

import { pause } from "../game/pause";
import { useArrowKeys } from "../widgets/keys";

/** Between two moves, when the replay plays by itself. */
const MOVE_MS = 700;

export interface Cursor {
  board: RefObject<TraplineBoard | null>;
  /** How many moves have been played. */
  ply: number;
  isPlaying: boolean;
  /** It also stops playing. */
  goTo: (ply: number) => void;
  playOrPause: () => void;
}

export function useCursor(moves: string[], first: number): Cursor {
  const board = useRef<TraplineBoard>(null);
  const shown = useRef<Promise<void> | undefined>(undefined);
  const [wanted, setPly] = useState(first);
  const [isPlaying, setPlaying] = useState(false);
  const within = (ply: number): number => Math.max(0, Math.min(ply, moves.length));
  const ply = within(wanted);

  const show = (to: number): void => {
    const move = to === ply + 1 ? moves[ply] : undefined;
    shown.current = move ? board.current?.play(move) : undefined;
    setPly(within(to));
  };
  const goTo = (to: number): void => {
    setPlaying(false);
    show(to);
  };

  useLayoutEffect(() => {
    if (!isPlaying) return;
    if (ply === moves.length) return setPlaying(false);
    const waiting = new AbortController();
    void Promise.resolve(shown.current)
      .then(() => pause(MOVE_MS, waiting.signal))
      .then(() => show(ply + 1));
    return () => waiting.abort();
  }, [isPlaying, ply]);

  useArrowKeys((shift) => goTo(ply + shift));

  const playOrPause = (): void => {
    if (ply === moves.length) show(0);
    setPlaying(!isPlaying);
  };
  return { board, ply, isPlaying, goTo, playOrPause };
}
