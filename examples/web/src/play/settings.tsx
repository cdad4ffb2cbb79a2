/** What a change of the options does. None replaces a game under way unasked. */

import "./play.css";

import type { JSX } from "preact";
import { useState } from "preact/hooks";

import { LEVELS, newLine } from "../game/line";
import { words } from "../game/words";
import { isBegun, newGame, type SavedGame, store } from "../storage";
import { isFinished } from "../storage/saved";
import { Button } from "../widgets/button";
import { Options, type Terms, termsOf } from "./options";
import { text } from "./text";

export interface NextGame {
  terms: Terms;
  /** Whether they differ from those of the game on the board. */
  isWaiting: boolean;
  change: (changes: Partial<Terms>) => void;
  cancel: () => void;
  start: () => void;
}

/** The level changes at once. The other terms wait for a new game, if this one is under way. */
export function useNextGame(saved: SavedGame): NextGame {
  const [wanted, setWanted] = useState<{ id: string; changes: Partial<Terms> } | null>(null);
  const own = termsOf(saved);
  const waiting = wanted?.id === saved.id ? wanted.changes : {};
  const terms = { ...own, ...waiting };
  const start = (next: Terms): void => {
    setWanted(null);
    store.setCurrent(newGame(newLine(saved.line.game, next.rules), next));
    // The button may be far down the page, and the board out of view.
    if (isBegun(saved)) document.getElementById("counts")?.scrollIntoView({ block: "nearest" });
  };
  return {
    terms,
    isWaiting: JSON.stringify(terms) !== JSON.stringify(own),
    change: (changes) => {
      if (changes.level && !isFinished(saved)) store.save({ ...saved, level: changes.level });
      else if (isBegun(saved)) setWanted({ id: saved.id, changes: { ...waiting, ...changes } });
      else start({ ...terms, ...changes });
    },
    cancel: () => setWanted(null),
    start: () => start(terms),
  };
}

export function Settings({ saved, next }: { saved: SavedGame; next: NextGame }): JSX.Element {
  const { weakest, level } = saved;
  const countsLower = weakest && LEVELS.indexOf(weakest) < LEVELS.indexOf(level);
  return (
    <Options game={saved.line.game} terms={next.terms} onChange={next.change}>
      {countsLower && <small id="counts-as">{text().countsAs(words().levels[weakest])}</small>}
      <div id="waiting" role="status">
        {next.isWaiting && (
          <div class="row">
            <p>{text().forNewGame}</p>
            <Button id="start" once main onPress={next.start}>
              {text().start}
            </Button>
            <Button id="cancel" once onPress={next.cancel}>
              {text().cancel}
            </Button>
          </div>
        )}
      </div>
    </Options>
  );
}
