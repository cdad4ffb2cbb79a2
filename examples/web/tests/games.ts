/** Games for the tests to play, or to start from. */

import type { GameName, Level, Line, Player } from "../src/game/line";

/** A game as version 1 of the storage held it. The page migrates it when it opens. */
export interface FirstVersionGame {
  id: string;
  line: Omit<Line, "start">;
  opponent: "computer" | "person";
  level: Level;
  side: Player;
  time: number;
}

/** Red's wolf walks into the den while blue's lion paces. */
export const RED_WINS = "c3d3 a9a8 d3d4 a8a9 d4d5 a9a8 d5d6 a8a9 d6d7 a9a8 d7d8 a8a9 d8d9".split(
  " ",
);
/** After these, blue's leopard on c7 can take red's wolf on d7. */
export const WOLF_EXPOSED = RED_WINS.slice(0, 9);

export const SETUPS = [
  "Ra1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Ee2 Cf2 Hg2 Rh2",
  "ra7 hb7 cc7 ed7 me7 cf7 hg7 rh7 ra8 rb8 rc8 dd8 de8 rf8 rg8 rh8",
];

export function pacing(plies: number): string[] {
  return Array.from({ length: plies }, (_, ply) => ["a1a2", "a9a8", "a2a1", "a8a9"][ply % 4] ?? "");
}

/** For two players, unless `changes` says otherwise. */
export function saved(
  game: GameName,
  moves: string[],
  changes: Partial<FirstVersionGame> = {},
): FirstVersionGame {
  const line = { game, rules: "standard", moves, soFar: null };
  return { id: "test", line, opponent: "person", level: "easy", side: 0, time: 1e12, ...changes };
}
