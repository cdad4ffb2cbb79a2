import type { JSX } from "preact";
import { GameRecord } from "trapline";

import { gameOf } from "../game/line";
import type { SavedGame } from "../storage";
import { Button } from "../widgets/button";
import { dayOf, download } from "./download";
import { text } from "./text";

const PLAYER_TAGS = { jungle: ["Red", "Blue"], arimaa: ["Gold", "Silver"] };

/** Saves the game as `trapline replay` reads it. */
export function SaveRecord({ saved }: { saved: SavedGame }): JSX.Element {
  const save = (): void => {
    const { line, opponent, level, weakest, side, time } = saved;
    const players = PLAYER_TAGS[line.game].map((tag, player): [string, string] => [
      tag,
      opponent === "computer" && player !== side ? `trapline (${weakest ?? level})` : "Player",
    ]);
    const tags = { Date: dayOf(time).replaceAll("-", "."), ...Object.fromEntries(players) };
    download(`${line.game}-${dayOf(time)}.pgn`, new GameRecord(tags, gameOf(line)).text("pgn"));
  };
  return (
    <Button id="save-record" once onPress={save}>
      {text().saveRecord}
    </Button>
  );
}
