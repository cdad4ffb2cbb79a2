import "./table.css";

import type { ComponentChildren, JSX } from "preact";

import type { GameName } from "../game/line";

interface Props {
  game: GameName;
  /** One line above the status. */
  top?: ComponentChildren;
  /** Two lines, which screen readers say when they change. More would scroll. */
  status: ComponentChildren;
  tone?: "warning" | "ended";
  board: ComponentChildren;
  /** A row of buttons. */
  controls: ComponentChildren;
  /** Cards, beside the board or below it. */
  children?: ComponentChildren;
}

/** The layout of every screen that has a board. */
export function Table({ game, top, status, tone, board, controls, children }: Props): JSX.Element {
  return (
    <main class={`layout ${game}`}>
      <section class="table">
        <div class="top">{top}</div>
        <div id="status" class={tone} role="status">
          <p>{status}</p>
        </div>
        <div class="board">{board}</div>
        <div class="controls">{controls}</div>
      </section>
      <aside>{children}</aside>
    </main>
  );
}
