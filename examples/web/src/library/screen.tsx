/** Every game and analysis, and the results of both games. */

import "./library.css";

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

import { GAMES } from "../game/line";
import { leave } from "../shell/route";
import { useShown } from "../shell/shown";
import { store } from "../storage";
import { isFinished } from "../storage/saved";
import { Button } from "../widgets/button";
import { Card } from "../widgets/card";
import { Results } from "./results";
import { AnalysisRow, GameRow } from "./row";
import { text } from "./text";
import { Export, Import } from "./transfer";

const PAGE = 50;

export default function AllGames(): JSX.Element {
  useShown(store.current(store.settings.value.game).line);
  const games = store.games.value;
  const rows = (finished: boolean): JSX.Element[] =>
    games
      .filter((saved) => isFinished(saved) === finished)
      .map((saved) => <GameRow key={saved.id} saved={saved} />);
  const damaged = store.damage.value.length;
  return (
    <main class="library">
      <Card id="games" title={text().games}>
        <div class="row">
          <Button id="leave" once onPress={leave}>
            {text().back}
          </Button>
          <Export id="export" />
          <Import />
        </div>
        <small>{games.length > 0 ? text().transferNote : text().noGames}</small>
        {damaged > 0 && <small>{text().damaged(damaged)}</small>}
      </Card>
      {GAMES.map((game) => (
        <Results key={game} game={game} />
      ))}
      <List id="under-way" title={text().gamesUnderWay} rows={rows(false)} />
      <List
        id="analyses"
        title={text().analyses}
        rows={store.analyses.value.map((saved) => (
          <AnalysisRow key={saved.id} saved={saved} />
        ))}
      />
      <List id="finished" title={text().finishedGames} rows={rows(true)} />
    </main>
  );
}

function List({
  id,
  title,
  rows,
}: {
  id: string;
  title: string;
  rows: JSX.Element[];
}): JSX.Element | null {
  const most = useSignal(PAGE);
  if (rows.length === 0) return null;
  return (
    <Card id={id} title={`${title} (${rows.length})`}>
      <ul class="saved">{rows.slice(0, most.value)}</ul>
      {rows.length > most.value && (
        <Button onPress={() => (most.value *= 2)}>{text().showMore}</Button>
      )}
    </Card>
  );
}
