import { useSignal } from "@preact/signals";
import type { JSX } from "preact";

import { GAMES, type GameName } from "../game/line";
import { words } from "../game/words";
import { RulesDialog } from "../rules/dialog";
import { store } from "../storage";
import { Button } from "../widgets/button";
import { type Language, language, LANGUAGES } from "./language";
import { go, route } from "./route";
import { shown } from "./shown";
import { text } from "./text";

const LANGUAGE_NAMES = { en: "English", "zh-Hans": "简体中文", "zh-Hant": "繁體中文" };

export function Header(): JSX.Element {
  const showsRules = useSignal(false);
  const { screen } = route.value;
  const play = (game: GameName): void => {
    store.switchTo(game);
    go("play");
  };
  return (
    <header>
      <h1>trapline</h1>
      <nav>
        {GAMES.map((game) => (
          <Button
            key={game}
            id={game}
            aria-current={screen === "play" && shown.value?.game === game}
            onPress={() => play(game)}
          >
            {words().games[game]}
          </Button>
        ))}
        <Button id="analyse" aria-current={screen === "analysis"} onPress={() => go("analysis")}>
          {text().analyse}
        </Button>
      </nav>
      <Button id="show-rules" onPress={() => (showsRules.value = true)}>
        {text().rules}
      </Button>
      <label class="language">
        <span aria-hidden="true">文A</span>
        <select
          id="language"
          aria-label={text().language}
          value={language.value}
          onChange={({ currentTarget }) =>
            store.change({ language: currentTarget.value as Language })
          }
        >
          {LANGUAGES.map((tag) => (
            <option key={tag} value={tag} lang={tag}>
              {LANGUAGE_NAMES[tag]}
            </option>
          ))}
        </select>
      </label>
      {showsRules.value && shown.value && (
        <RulesDialog line={shown.value} onClose={() => (showsRules.value = false)} />
      )}
    </header>
  );
}
