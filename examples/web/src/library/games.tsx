import "./library.css";

import type { JSX } from "preact";

import { go } from "../shell/route";
import { store } from "../storage";
import { Button } from "../widgets/button";
import { Card } from "../widgets/card";
import { GameRow } from "./row";
import { text } from "./text";
import { Export, Import } from "./transfer";

const LATEST = 4;

/** The latest games, beside the board. */
export function Games(): JSX.Element {
  const games = store.games.value;
  return (
    <Card id="games" title={text().games}>
      <ul class="saved">
        {games.slice(0, LATEST).map((saved) => (
          <GameRow key={saved.id} saved={saved} />
        ))}
      </ul>
      {games.length === 0 && <small>{text().noGames}</small>}
      <div class="row">
        <Button id="all-games" once onPress={() => go("games")}>
          {text().allGames(games.length)}
        </Button>
        <Export id="export" />
        <Import />
      </div>
    </Card>
  );
}
