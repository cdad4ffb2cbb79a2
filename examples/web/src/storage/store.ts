/** What the screens use: the games, the game on each board, the analyses and the settings. */

import { batch, computed, effect, signal } from "@preact/signals";
import * as v from "valibot";

import { type GameName, GAMES, newLine } from "../game/line";
import { type Language, LANGUAGES } from "../shell/language";
import { parseJson } from "./contents";
import type { Trouble } from "./database";
import { follow, originOf, Writer } from "./merge";
import { Replica } from "./replica";
import { type Results, resultsOf } from "./results";
import {
  type Copy,
  isBegun,
  isFinished,
  newGame,
  newId,
  type Players,
  type SavedAnalysis,
  type SavedGame,
  Settings,
} from "./saved";
import { readExport, type Refusal, type Report, writeExport } from "./transfer";
import { readItems, writeItem } from "./web-storage";

const FIRST_PLAYERS: Players = { opponent: "computer", level: "normal", side: 0 };

interface Choices {
  game: GameName;
  language: Language | null;
}

export interface Imported extends Report {
  /** Why what was taken is not saved. */
  trouble: Trouble | null;
}

export class Store {
  private readonly replica = new Replica();
  private readonly writer = new Writer();
  private readonly choices = signal<Choices>({ game: "jungle", language: null });
  private readonly boards = {
    jungle: signal(newGame(newLine("jungle"), FIRST_PLAYERS)),
    arimaa: signal(newGame(newLine("arimaa"), FIRST_PLAYERS)),
  };

  readonly settings = computed(() => this.choices.value);
  /** Every game that the person has begun, from the latest. */
  readonly games = computed(() => latestFirst(this.replica.contents.value.games));
  readonly analyses = computed(() => latestFirst(this.replica.contents.value.analyses));
  readonly trouble = computed(() => this.replica.trouble.value);
  readonly damage = computed(() => this.replica.damage.value);

  /** The games and analyses whose last changes could not be stored. */
  readonly unsaved = computed(() => {
    if (!this.trouble.value) return [];
    const { games, analyses } = this.replica.waiting.value;
    const all: Copy[] = [...this.games.value, ...this.analyses.value];
    return [...games, ...analyses].flatMap((waiting) => follow(all, waiting) ?? []);
  });

  /** Whether there is damage that the player has not been told of. */
  readonly hasNewDamage = computed(() => {
    const { noticed = [] } = this.replica.contents.value.settings;
    return this.damage.value.some(({ place }) => !noticed.includes(place));
  });

  /** Never rejects. A reloaded tab returns to its own games, and a new one to the last played. */
  async open(): Promise<void> {
    await this.replica.open();
    const shared = this.replica.contents.peek().settings;
    const own = v.parse(v.fallback(Settings, {}), parseJson(readItems("sessionStorage").tab ?? ""));
    this.choices.value = {
      game: own.game ?? shared.game ?? "jungle",
      language: LANGUAGES.find((tag) => tag === shared.language) ?? null,
    };
    for (const game of GAMES) this.takeUp(game, own[game]);

    effect(() => {
      const { games } = this.replica.contents.value;
      for (const game of GAMES) {
        const held = this.boards[game].peek();
        // A begun game that has no later copy was deleted.
        this.show(follow(games, held) ?? (isBegun(held) ? blankLike(held) : held));
      }
    });
    effect(() => {
      const boards = GAMES.map((game): [GameName, SavedGame] => [game, this.current(game)]);
      const tab = { game: this.choices.value.game, ...Object.fromEntries(boards) };
      writeItem("sessionStorage", "tab", tab);
    });
  }

  change(choices: Partial<Choices>): void {
    this.choices.value = { ...this.choices.peek(), ...choices };
    this.replica.change({ settings: choices });
  }

  /** The game on this tab's board. It follows what other tabs and imports do to that game. */
  current(game: GameName): SavedGame {
    return this.boards[game].value;
  }

  get(id: string): SavedGame | undefined {
    return this.games.value.find((saved) => saved.id === id);
  }

  results(game: GameName): Results {
    return resultsOf(this.replica.contents.value, game);
  }

  /** Shows the other board. If it is blank, it takes up the game that any tab played last. */
  switchTo(game: GameName): void {
    batch(() => {
      this.takeUp(game, this.boards[game].peek());
      this.change({ game });
    });
  }

  /** Puts a new game or a listed one on the board. The game that was there stays in the list. */
  setCurrent(saved: SavedGame): void {
    const { game } = saved.line;
    batch(() => {
      const isListed = this.games.peek().some(({ id }) => id === saved.id);
      this.show(saved);
      this.replica.change({ games: isListed ? [] : [saved], settings: { [game]: saved } });
      this.change({ game });
    });
  }

  /** Keeps a changed copy of a game, which must be made from one that the store gave. */
  save(changed: SavedGame): void {
    const { game, moves } = changed.line;
    const board = this.boards[game].peek();
    const time = changed.line === board.line ? changed.time : Date.now();
    const given = Math.min(changed.given, moves.length);
    const saved = this.writer.sign({ ...changed, time, given });
    const isOnBoard = originOf(saved) === originOf(board);
    // Otherwise a browser that is short of room may clear the site's storage unasked.
    if (isFinished(saved) && isSecureContext) navigator.storage.persist().catch(console.warn);
    batch(() => {
      if (isOnBoard) this.show(saved);
      this.replica.change({ games: [saved], settings: isOnBoard ? { [game]: saved } : {} });
    });
  }

  remove(saved: SavedGame): void {
    const { game } = saved.line;
    const wasLast = this.replica.contents.peek().settings[game]?.id === saved.id;
    const settings = wasLast ? { [game]: blankLike(saved) } : {};
    this.replica.change({ deleted: [{ ...bookkeeping(saved), kind: "games" }], settings });
  }

  /** Returns the copy to make the next change from. */
  saveAnalysis(changed: SavedAnalysis): SavedAnalysis {
    const saved = this.writer.sign({ ...changed, time: Date.now() });
    this.replica.change({ analyses: [saved] });
    return saved;
  }

  /** The copy that carries on from this one, or undefined if it was deleted. */
  latestAnalysis(saved: SavedAnalysis): SavedAnalysis | undefined {
    return follow(this.analyses.value, saved);
  }

  removeAnalysis(saved: SavedAnalysis): void {
    this.replica.change({ deleted: [{ ...bookkeeping(saved), kind: "analyses" }] });
  }

  noticeDamage(): void {
    this.replica.change({ settings: { noticed: this.damage.peek().map(({ place }) => place) } });
  }

  /** Everything, with what is unsaved or damaged. */
  export(): string {
    return writeExport(this.replica.contents.peek(), this.damage.peek());
  }

  /** With no storage at all, a file's games are taken as unsaved. If they do not fit, none is taken. */
  async import(text: string): Promise<Refusal | "full" | Imported> {
    const found = readExport(text, this.replica.contents.peek());
    if (typeof found === "string") return found;
    const { changes, report } = found;
    const trouble = await this.replica.store(changes);
    if (trouble === "full") return trouble;
    if (trouble) this.replica.change(changes);

    // A blank board takes up the file's latest game under way.
    const underWay = latestFirst(changes.games).filter((saved) => !isFinished(saved));
    for (const game of GAMES) {
      this.takeUp(game, this.boards[game].peek());
      const latest = underWay.find(({ line }) => line.game === game);
      const saved = latest && follow(this.games.peek(), latest);
      if (!saved || isBegun(this.boards[game].peek())) continue;
      this.show(saved);
      this.replica.change({ settings: { [game]: saved } });
    }
    return { ...report, trouble };
  }

  /** Shows this tab's own game if it is begun, or else the one that any tab had last. */
  private takeUp(game: GameName, own?: SavedGame): void {
    const { games, settings } = this.replica.contents.peek();
    const last = settings[game];
    const begun = (own && follow(games, own)) ?? (last && follow(games, last));
    if (begun) this.show(begun);
    else if (last && last.id !== this.boards[game].peek().id) {
      // A blank game gets a new id in each tab, so that two tabs can begin two games.
      this.show(isBegun(last) ? blankLike(last) : { ...last, id: newId(), edits: {} });
    }
  }

  /** What has not changed stays the same object, so that no screen takes it for a change. */
  private show(saved: SavedGame): void {
    const board = this.boards[saved.line.game];
    const held = board.peek();
    if (isEqual(held, saved)) return;
    board.value = isEqual(held.line, saved.line) ? { ...saved, line: held.line } : saved;
  }
}

function blankLike(saved: SavedGame): SavedGame {
  return newGame(newLine(saved.line.game, saved.line.rules), saved);
}

function bookkeeping({ id, edits, time }: Copy): Copy {
  return { id, edits, time };
}

function latestFirst<T extends Copy>(copies: T[]): T[] {
  return copies.toSorted((a, b) => b.time - a.time);
}

function isEqual(a: object, b: object): boolean {
  return JSON.stringify(a) === JSON.stringify(b);
}
