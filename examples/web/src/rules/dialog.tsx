/** The rules of the game in hand, under its house rules. */

import "./rules.css";

import type { JSX } from "preact";

import type { Line } from "../game/line";
import { rulesName, words } from "../game/words";
import { Dialog } from "../widgets/dialog";
import { arimaaSections } from "./arimaa";
import { jungleSections } from "./jungle";
import { Picture, type PictureProps } from "./picture";
import { text } from "./text";

export interface Section {
  title: string;
  /** A paragraph is a list of sentences, of which `false` stands for one that does not apply. */
  paragraphs: (string | false)[][];
  pictures?: PictureProps[];
}

export function RulesDialog({ line, onClose }: { line: Line; onClose: () => void }): JSX.Element {
  const { game, rules } = line;
  const { board, space } = text();
  const sections: Section[] = [
    ...(game === "jungle" ? jungleSections(rules) : arimaaSections(rules)),
    { title: board.title, paragraphs: [[board.marks], [board.keys]] },
  ];
  return (
    <Dialog title={text().title(words().games[game])} onClose={onClose}>
      <div id="rules">
        <p class="set">{words().preset + words().colon + rulesName(game, rules)}</p>
        {sections.map(({ title, paragraphs, pictures }) => (
          <section key={title}>
            <div>
              <h3>{title}</h3>
              {paragraphs
                .map((sentences) => sentences.filter(Boolean).join(space))
                .map((paragraph) => paragraph && <p key={paragraph}>{paragraph}</p>)}
            </div>
            {pictures?.map((it) => (
              <Picture key={it.pieces} game={game} rules={rules} {...it} />
            ))}
          </section>
        ))}
        {game === "arimaa" && <small>{text().arimaa.notice}</small>}
      </div>
    </Dialog>
  );
}
