import "trapline/board";

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { Game } from "trapline";
import type { Arrow, Refusal, TraplineBoard } from "trapline/board";

import { gameOf, type Line } from "../game/line";
import { language } from "../shell/language";

/** What the board has to say, for the status line and the buttons. */
export interface BoardState extends Pick<TraplineBoard, "prompt" | "canEndTurn" | "canStepBack"> {
  /** Why the last tap was refused, until the next one. */
  refusal: string | null;
  /** Whether the picked piece has a step that loses a piece or the game. The prompt says which. */
  warns: boolean;
}

export const AT_REST: BoardState = {
  prompt: null,
  canEndTurn: false,
  canStepBack: false,
  refusal: null,
  warns: false,
};

interface Props extends Pick<TraplineBoard, "movable" | "flipped"> {
  line: Line;
  /** It is given the element, for `play`, `replay`, `endTurn` and `stepBack`. */
  element: RefObject<TraplineBoard | null>;
  autoEnd?: boolean;
  hint?: string | null;
  arrows?: Arrow[];
  onMove?: (move: string) => void;
  onDraft?: (soFar: string | null) => void;
  onState?: (state: BoardState) => void;
}

declare module "preact" {
  // eslint-disable-next-line @typescript-eslint/no-namespace -- the only way to declare an element
  namespace JSX {
    interface IntrinsicElements {
      "trapline-board": Record<string, unknown>;
    }
  }
}

/** `<trapline-board>`, showing a line. */
export function Board(props: Props): JSX.Element {
  const { line, element, movable, flipped, hint = null, arrows, onMove, onDraft, onState } = props;
  const noArrows = useRef([]).current;
  const report = (refusal: string | null = null): void => {
    const { prompt, canEndTurn, canStepBack } = element.current ?? AT_REST;
    const warns = element.current?.targets.some(({ warning }) => warning) ?? false;
    onState?.({ prompt, canEndTurn, canStepBack, refusal, warns });
  };

  // The board is left alone if it is there already, so that it keeps its selection or animation.
  useLayoutEffect(() => {
    const [board, game] = [element.current, gameOf(line)];
    if (!board) return;
    if (!board.game || wholeMoves(board.game) !== wholeMoves(game)) board.game = game;
    if (board.draft !== line.soFar) board.draft = line.soFar;
    report();
  }, [JSON.stringify(line), movable, hint, language.value]);

  return (
    <trapline-board
      ref={element}
      bare
      lang={language.value}
      movable={movable}
      flipped={flipped}
      autoEnd={props.autoEnd ?? false}
      hint={hint}
      arrows={arrows ?? noArrows}
      onmove={({ detail }: CustomEvent<{ move: string }>) => onMove?.(detail.move)}
      ondraft={({ detail }: CustomEvent<{ draft: string | null }>) => onDraft?.(detail.draft)}
      onpick={() => report()}
      onrefusal={({ detail }: CustomEvent<Refusal>) => report(detail.message)}
    />
  );
}

function wholeMoves(game: Game): string {
  return JSON.stringify({ ...game.toJSON(), soFar: null });
}
