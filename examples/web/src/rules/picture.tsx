import "trapline/board";

import type { JSX } from "preact";
import { useMemo } from "preact/hooks";
import { Builder, Game } from "trapline";

import type { GameName } from "../game/line";
import { language } from "../shell/language";

export interface PictureProps {
  /** Each piece's letter and square, such as `Ed4 rd5`. The first player is to move. */
  pieces: string;
  /** The corners of the part that is shown. */
  crop: string;
  selected?: string;
  hint?: string;
  caption: string;
}

/** Part of a real board, whose marks therefore follow the house rules. */
export function Picture(props: PictureProps & { game: GameName; rules: string }): JSX.Element {
  const { game: name, rules, pieces, crop, selected, hint, caption } = props;
  const game = useMemo(() => {
    const builder = new Builder(name, { rules });
    for (const piece of pieces.split(" ")) builder.place(piece.slice(1), piece.charAt(0));
    return new Game(name, { rules, position: builder.build() });
  }, [name, rules, pieces]);
  const files = crop.charCodeAt(crop.indexOf(":") + 1) - crop.charCodeAt(0) + 1;
  return (
    <figure style={{ "--files": String(files) }}>
      <trapline-board
        inert
        bare
        movable="none"
        lang={language.value}
        crop={crop}
        game={game}
        selected={selected}
        hint={hint}
      />
      <figcaption>{caption}</figcaption>
    </figure>
  );
}
