import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { LAYOUTS } from "trapline";

import type { GameName } from "../game/line";
import { text } from "./text";
import { describeProspects, type Prospects } from "./words";

interface Props {
  game: GameName;
  prospects: Prospects | null;
  /** Why the engine rests, if it does. */
  rest: string | null;
}

/** Who is ahead. It stays where it was until the next position is judged, so it does not flicker. */
export function Bar({ game, prospects, rest }: Props): JSX.Element {
  const share = useRef(0.5);
  if (prospects ?? rest) share.current = prospects?.share ?? 0.5;
  const percent = Math.round(share.current * 100);
  const said = prospects ? describeProspects(prospects, game) : (rest ?? "…");
  const [first, second] = LAYOUTS[game].sides;
  return (
    <div
      id="bar"
      class={prospects ? second : `${second} stale`}
      role="meter"
      aria-label={text().whoIsAhead}
      aria-valuenow={percent}
      aria-valuetext={said}
    >
      <i class={first} style={{ width: `${percent}%` }} />
      <b class={percent < 50 ? "second" : ""}>{said}</b>
    </div>
  );
}
