import "./move-list.css";

import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { LAYOUTS } from "trapline";

import { gameOf, type Line, lineAt } from "../game/line";

interface Props {
  line: Line;
  /** How many moves have been played on the board. The last of them is marked. */
  ply: number;
  onPick: (ply: number) => void;
}

export function MoveList({ line, ply, onPick }: Props): JSX.Element {
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    const [box, item] = [list.current, list.current?.children[Math.max(0, ply - 1)]];
    if (!box || !(item instanceof HTMLElement)) return;
    // Not `scrollIntoView`, which would scroll the page too.
    box.scrollTop = item.offsetTop + (item.offsetHeight - box.clientHeight) / 2;
    if (box.contains(document.activeElement)) {
      item.querySelector("button")?.focus({ preventScroll: true });
    }
  }, [ply]);

  const start = gameOf(lineAt(line, 0));
  const { sides } = LAYOUTS[line.game];
  const [firstNumber, offset] = [start.moveNumber, sides.indexOf(start.sideToMove)];
  return (
    <ol id="moves" ref={list} class={line.game}>
      {line.moves.map((move, index) => {
        const player = (index + offset) % 2;
        const number = firstNumber + ((index + offset) >> 1);
        return (
          <li key={index} class={player ? "second" : "first"}>
            <small>{line.game === "arimaa" ? `${number}${sides[player]?.[0]}` : number}</small>
            <button
              type="button"
              aria-current={index + 1 === ply}
              tabIndex={index + 1 === Math.max(1, ply) ? 0 : -1}
              onClick={() => onPick(index + 1)}
            >
              {move}
            </button>
          </li>
        );
      })}
    </ol>
  );
}
