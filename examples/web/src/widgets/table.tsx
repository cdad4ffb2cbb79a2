import "./table.css";

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { GameName } from "../game/line";

interface Props {
  game: GameName;
  /** One line above the status. */
  top?: ComponentChildren;
  /** Two lines, which screen readers say when they change. Three are set smaller. */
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
  const statusBox = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const box = statusBox.current;
    box?.removeAttribute("data-long");
    box?.toggleAttribute("data-long", box.scrollHeight > box.clientHeight);
  });
  return (
    <main class={`layout ${game}`}>
      <section class="table">
        <div class="top">{top}</div>
        <div id="status" ref={statusBox} class={tone} role="status">
          <p>{status}</p>
        </div>
        <div class="board">{board}</div>
        <div class="controls">{controls}</div>
      </section>
      <aside>{children}</aside>
    </main>
  );
}
