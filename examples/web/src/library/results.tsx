import "./library.css";

import type { JSX } from "preact";

import type { GameName } from "../game/line";
import { words } from "../game/words";
import { store } from "../storage";
import { COUNTS } from "../storage/results";
import { Card } from "../widgets/card";
import { text } from "./text";

export function Results({ game }: { game: GameName }): JSX.Element {
  const results = store.results(game);
  return (
    <Card id={`results-${game}`} title={text().resultsIn(words().games[game])}>
      <dl class="results">
        {COUNTS.map((name) => (
          <div key={name}>
            <dt>{text().counts[name]}</dt>
            <dd>{results[name]}</dd>
          </div>
        ))}
      </dl>
      <small>{text().resultsNote}</small>
    </Card>
  );
}
