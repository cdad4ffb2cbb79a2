import type { JSX } from "preact";
import { GameRecord } from "trapline";

import { gameOf } from "../game/line";
import { tell } from "../shell/notices";
import { text as shellText } from "../shell/text";
import type { SavedGame } from "../storage";
import { Button } from "../widgets/button";
import { dayOf, download } from "./download";
import { text } from "./text";

const PLAYER_TAGS = { jungle: ["Red", "Blue"], arimaa: ["Gold", "Silver"] };

export function recordOf(saved: SavedGame): GameRecord {
  const { line, opponent, level, weakest, side, time } = saved;
  const players = PLAYER_TAGS[line.game].map((tag, player): [string, string] => [
    tag,
    opponent === "computer" && player !== side ? `trapline (${weakest ?? level})` : "Player",
  ]);
  const tags = { Date: dayOf(time).replaceAll("-", "."), ...Object.fromEntries(players) };
  return new GameRecord(tags, gameOf(line));
}

/** Saves the game as `trapline replay` reads it. */
export function SaveRecord({ saved }: { saved: SavedGame }): JSX.Element {
  const save = async (): Promise<void> =>
    download(`${saved.line.game}-${dayOf(saved.time)}.pgn`, await recordOf(saved).text("pgn"));
  // The code that writes records is fetched when first used.
  const fail = (): void => tell({ topic: "record", say: () => shellText().loadFailed });
  return (
    <Button id="save-record" once onPress={() => void save().catch(fail)}>
      {text().saveRecord}
    </Button>
  );
}
