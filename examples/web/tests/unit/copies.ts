/** Games as tabs and devices make them, with no browser. */

import { readFileSync } from "node:fs";

import { type GameName, newLine } from "../../src/game/line";
import { type Changes, combine, NOTHING } from "../../src/storage/contents";
import { Writer } from "../../src/storage/merge";
import { resultsOf } from "../../src/storage/results";
import { newGame, type Players, type SavedGame } from "../../src/storage/saved";
import { readExport, type Report } from "../../src/storage/transfer";

export class Tab {
  private readonly writer = new Writer();

  begin(moves: string[], players: Partial<Players> = {}, game: GameName = "jungle"): SavedGame {
    return this.play(
      newGame(newLine(game), { opponent: "person", level: "easy", side: 0, ...players }),
      moves,
    );
  }

  /** The game with these as all its moves. */
  play(saved: SavedGame, moves: string[], soFar: string | null = null): SavedGame {
    const line = { ...saved.line, moves, soFar };
    return this.writer.sign({ ...saved, line, time: saved.time + 1 });
  }
}

/** What storage holds once these copies have come, one by one. */
export function holding(...games: SavedGame[]): Changes {
  return games.reduce((held, saved) => combine(held, { ...NOTHING, games: [saved] }), NOTHING);
}

export function movesOf({ games }: Changes): string[][] {
  return games.map(({ line }) => line.moves);
}

/** Jungle's games played, won, lost and drawn. */
export function countsOf(held: Changes): number[] {
  return Object.values(resultsOf(held, "jungle"));
}

export function imported(held: Changes, text: string): { held: Changes; report: Report } {
  const found = readExport(text, held);
  if (typeof found === "string") throw new Error(found);
  return { held: combine(held, found.changes), report: found.report };
}

export function sample(name: string): string {
  return readFileSync(`tests/samples/${name}.json`, "utf8");
}
