/** The settings, the games under way, the last games and the results. It outlives failed storage. */

import { type Ending, GAMES, type GameName, start } from "./rules";
import {
  newId,
  readFinishedGame,
  readGame,
  readSettings,
  readTally,
  type SavedGame,
  type Settings,
  type Tally,
} from "./saved";
import type { Store } from "./storage";

export const GAMES_KEPT = 20;
export const COUNTS = ["played", "wins", "losses", "draws"] as const;

export type Totals = Record<(typeof COUNTS)[number], number>;
export type Options = Pick<SavedGame, "opponent" | "level" | "side">;

export function newGame(game: GameName, rules: string, options: Options): SavedGame {
  const { opponent, level, side } = options;
  return { id: newId(), line: start(game, rules), opponent, level, side, time: Date.now() };
}

/** Whether there is anything to lose by replacing it. */
export function isBegun({ line, opponent, side }: SavedGame): boolean {
  return line.moves.length > (opponent === "computer" ? side : 0);
}

export class Library {
  settings: Settings;
  /** From the latest. */
  finished: SavedGame[] = [];
  tallies: Tally[] = [];
  private readonly current = new Map<GameName, SavedGame>();

  constructor(private readonly store: Store) {
    const stored = store.read("settings", readSettings);
    this.settings = stored ?? { device: newId(), game: "jungle", language: null };
    if (!stored) this.change({});
    for (const game of GAMES) {
      const saved = store.read(`current.${game}`, (value) => {
        const found = readGame(value);
        if (found.line.game !== game) throw new Error(`not a game of ${game}`);
        return found;
      });
      if (saved) this.current.set(game, saved);
    }
    this.catchUp();
  }

  change(settings: Partial<Settings>): void {
    this.settings = { ...this.settings, ...settings };
    this.store.write("settings", this.settings);
  }

  currentGame(game: GameName): SavedGame {
    const options = { opponent: "computer", level: "normal", side: 0 } as const;
    return this.current.get(game) ?? newGame(game, "standard", options);
  }

  get currentGames(): SavedGame[] {
    return [...this.current.values()];
  }

  keep(saved: SavedGame): void {
    this.current.set(saved.line.game, saved);
    this.store.write(`current.${saved.line.game}`, saved);
  }

  /** Counts a game that has just ended. */
  finish(saved: SavedGame, { winner }: Ending): void {
    this.catchUp();
    const [{ device }, { game }] = [this.settings, saved.line];
    const own = this.tallies.find((tally) => tally.device === device && tally.game === game);
    const tally = { device, game, played: 0, wins: 0, losses: 0, draws: 0, ...own };
    tally.played += 1;
    if (saved.opponent === "computer") {
      tally[winner === null ? "draws" : winner === saved.side ? "wins" : "losses"] += 1;
    }
    // One game may be finished in two ways, in two tabs or on two devices.
    this.add([{ ...saved, id: newId() }], [tally]);
  }

  /** Adding the same twice changes nothing. */
  add(games: SavedGame[], tallies: Tally[]): void {
    this.catchUp();
    this.merge(games, tallies);
    this.store.write("finished", this.finished);
    this.store.write("results", this.tallies);
  }

  totals(game: GameName): Totals {
    const totals = { played: 0, wins: 0, losses: 0, draws: 0 };
    for (const tally of this.tallies.filter((tally) => tally.game === game)) {
      for (const name of COUNTS) totals[name] += tally[name];
    }
    return totals;
  }

  /** Takes in what another tab has stored. */
  catchUp(): void {
    const { store } = this;
    this.merge(store.readList("finished", readFinishedGame), store.readList("results", readTally));
  }

  private merge(games: SavedGame[], tallies: Tally[]): void {
    const byId = new Map([...games, ...this.finished].map((saved) => [saved.id, saved]));
    this.finished = [...byId.values()].sort((a, b) => b.time - a.time).slice(0, GAMES_KEPT);
    // A browser's count only grows, so the higher is the later.
    const inOrder = [...tallies, ...this.tallies].sort((a, b) => a.played - b.played);
    this.tallies = [...new Map(inOrder.map((it) => [`${it.game} ${it.device}`, it])).values()];
  }
}
