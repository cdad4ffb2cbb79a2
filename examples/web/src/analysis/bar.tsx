import type { JSX } from "preact";
import { useRef } from "preact/hooks";
import { LAYOUTS } from "trapline";

import type { GameName } from "../game/line";
import { text } from "./text";
import { describeProspects, type Prospects } from "./words";

interface Props {
  game: GameName;
  prospects: Prospects | null;
  /** What to say while there are none. */
  note: string;
}

/** Who is ahead. It stays where it was until the next position is judged, so it does not flicker. */
export function Bar({ game, prospects, note }: Props): JSX.Element {
  const share = useRef(0.5);
  if (prospects) share.current = prospects.share;
  const percent = Math.round(share.current * 100);
  const said = prospects ? describeProspects(prospects, game) : note;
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
