import { LAYOUTS } from "trapline";

import { gameOf, type Line, type Player } from "../game/line";
import { go } from "../shell/route";
import { newGame, store } from "../storage";

/** Starts a game against the computer from the end of a line, with the person to move. */
export function playFrom(line: Line): void {
  const side = LAYOUTS[line.game].sides.indexOf(gameOf(line).sideToMove) as Player;
  const { level } = store.current(line.game);
  store.setCurrent(newGame(line, { opponent: "computer", level, side }));
  go("play");
}
