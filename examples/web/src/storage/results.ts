/** Results are never stored. They are counted from the games, on top of version 1's totals. */

import type { GameName } from "../game/line";
import { byKey, type Lists } from "./contents";
import { isFinished, isWhole, type SavedGame, standingOf } from "./saved";

export const COUNTS = ["played", "wins", "losses", "draws"] as const;

export type Results = Record<(typeof COUNTS)[number], number>;

export function resultsOf({ games, totals }: Lists, game: GameName): Results {
  const counted = countedGames(games).filter(({ line }) => line.game === game);
  const stored = sum(totals.filter((it) => it.game === game));
  const listed = sum(counted.filter(({ tallied }) => tallied).map(scoreOf));
  // The totals include the games of version 1, unless damage or full storage lost the totals.
  const old = { ...stored };
  for (const name of COUNTS) old[name] = Math.max(stored[name], listed[name]);
  old.played = Math.max(old.played, old.wins + old.losses + old.draws);
  return sum([old, ...counted.filter(({ tallied }) => !tallied).map(scoreOf)]);
}

/** A game that was finished in two ways counts once: as version 1 counted it, or as it first ended. */
export function countedGames(games: SavedGame[]): SavedGame[] {
  return [...byKey("games", games.filter(isFinished)).values()].flatMap((lines) =>
    lines.sort((a, b) => Number(!a.tallied) - Number(!b.tallied) || a.time - b.time).slice(0, 1),
  );
}

function scoreOf(saved: SavedGame): Results {
  const score = { played: 1, wins: 0, losses: 0, draws: 0 };
  if (saved.opponent === "computer" && isWhole(saved)) {
    const { winner } = standingOf(saved.line);
    score[winner === null ? "draws" : winner === saved.side ? "wins" : "losses"] = 1;
  }
  return score;
}

function sum(all: Results[]): Results {
  const total = { played: 0, wins: 0, losses: 0, draws: 0 };
  for (const results of all) for (const name of COUNTS) total[name] += results[name];
  return total;
}
