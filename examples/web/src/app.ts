/** All that the page can be asked to do. It holds the state, and knows nothing of elements. */

import type { Engine } from "./engine";
import { isBegun, Library, newGame, type Options } from "./library";
import { Replay } from "./replay";
import { type GameName, type View, view } from "./rules";
import { type Language, LaterVersion, type SavedGame } from "./saved";
import { Session } from "./session";
import { Store, type Trouble } from "./storage";
import { type Text, textIn } from "./text";
import { readBundle } from "./transfer";

export interface Notice {
  /** A notice replaces the last one of its topic. */
  topic: string;
  say: (text: Text) => string;
  offer?: { label: (text: Text) => string; accept: () => void };
}

export class App {
  readonly library: Library;
  session: Session;
  replay: Replay | null = null;
  notices: Notice[] = [];
  /** Called after every change. */
  shown: () => void = () => {};
  private readonly troubles = new Set<Trouble>();

  constructor(private readonly engine: Engine) {
    this.library = new Library(new Store((trouble) => this.warn(trouble)));
    this.session = this.sessionOf(this.library.currentGame(this.library.settings.game));
    this.session.resume();
  }

  get text(): Text {
    return textIn(this.library.settings.language);
  }

  /** The game on the board, and how it stands there. */
  get saved(): SavedGame {
    return (this.replay ?? this.session).saved;
  }

  get view(): View {
    return this.replay?.view ?? this.session.stage ?? this.session.view;
  }

  get takesMoves(): boolean {
    return !this.replay && this.session.takesMoves;
  }

  setLanguage(language: Language): void {
    this.library.change({ language });
    this.shown();
  }

  /** Each game stays as it was while the other is played. */
  switchTo(game: GameName): void {
    this.open(this.library.currentGame(game));
  }

  startNew(changes: Partial<Options> & { rules?: string } = {}): void {
    const { saved } = this.session;
    const rules = changes.rules ?? saved.line.rules;
    this.replace(newGame(saved.line.game, rules, { ...saved, ...changes }));
  }

  openReplay(saved: SavedGame): void {
    this.session.wait();
    this.replay?.goTo(0);
    this.replay = new Replay(saved, () => this.shown());
    this.shown();
  }

  closeReplay(): void {
    this.replay?.goTo(0);
    this.replay = null;
    this.session.resume();
  }

  async importFile(file: File): Promise<void> {
    try {
      const { current, finished, results } = await readBundle(file);
      this.library.add(finished, results);
      this.tell({ topic: "import", say: (text) => text.imported(file.name) });
      current.filter(isBegun).forEach((saved) => this.adopt(saved));
    } catch (why) {
      const cause = (text: Text): string =>
        why instanceof LaterVersion
          ? text.laterFile
          : why instanceof SyntaxError
            ? text.notOurFile
            : messageOf(why);
      this.tell({ topic: "import", say: (text) => text.importFailed(file.name, cause(text)) });
    }
  }

  dismiss(topic: string): void {
    this.notices = this.notices.filter((notice) => notice.topic !== topic);
    this.shown();
  }

  /** A game under way from a file replaces none here unasked. */
  private adopt(saved: SavedGame): void {
    const { game } = saved.line;
    const own = this.library.currentGame(game);
    if (view(saved.line).ending || JSON.stringify(own.line) === JSON.stringify(saved.line)) return;
    if (isUnderWay(own)) {
      const offer = { label: (text: Text) => text.openIt, accept: () => this.replace(saved) };
      this.tell({ topic: `adopt ${game}`, say: (text) => text.fileHasGame(game), offer });
    } else if (game === this.session.saved.line.game) this.open(saved);
    else this.library.keep(saved);
  }

  /** One tap brings back a game that was under way. */
  private replace(saved: SavedGame): void {
    const old = this.library.currentGame(saved.line.game);
    this.open(saved);
    if (!isUnderWay(old)) return;
    const offer = { label: (text: Text) => text.goBack, accept: () => this.replace(old) };
    this.tell({ topic: "replaced", say: (text) => text.replaced, offer });
  }

  private open(saved: SavedGame): void {
    this.session.wait();
    this.library.keep(saved);
    this.library.change({ game: saved.line.game });
    this.session = this.sessionOf(saved);
    this.closeReplay();
  }

  private sessionOf(first: SavedGame): Session {
    const session: Session = new Session(first, this.engine, {
      shown: () => this.shown(),
      played: (saved, ended) => {
        this.library.keep(saved);
        if (ended && session.view.ending) this.library.finish(saved, session.view.ending);
        // Whoever plays on has made their choice.
        if (isBegun(saved)) this.notices = this.notices.filter(({ topic }) => topic !== "replaced");
      },
      failed: (why) => {
        const offer = { label: (text: Text) => text.tryAgain, accept: () => this.closeReplay() };
        this.tell({ topic: "engine", say: (text) => text.engineFailed(messageOf(why)), offer });
      },
    });
    return session;
  }

  /** Once is enough for each kind of trouble. */
  private warn(trouble: Trouble): void {
    if (this.troubles.has(trouble)) return;
    this.troubles.add(trouble);
    this.tell({ topic: trouble, say: (text) => text.troubles[trouble] });
  }

  private tell(notice: Notice): void {
    this.notices = [...this.notices.filter(({ topic }) => topic !== notice.topic), notice];
    this.shown();
  }
}

function isUnderWay(saved: SavedGame): boolean {
  return isBegun(saved) && !view(saved.line).ending;
}

export function messageOf(why: unknown): string {
  return why instanceof Error ? why.message : String(why);
}
