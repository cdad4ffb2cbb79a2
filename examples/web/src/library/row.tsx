/** One line of a list: a game or an analysis, with Open and Delete. */

import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useId } from "preact/hooks";

import { describeEnding, nameOf, rulesName, words } from "../game/words";
import { yourSide } from "../play/turns";
import { language } from "../shell/language";
import { go } from "../shell/route";
import { type SavedAnalysis, type SavedGame, store } from "../storage";
import { parseJson } from "../storage/contents";
import { originOf } from "../storage/merge";
import { countedGames } from "../storage/results";
import { isWhole, standingOf } from "../storage/saved";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { text } from "./text";

export function GameRow({ saved }: { saved: SavedGame }): JSX.Element {
  const { id, line } = saved;
  const you = yourSide(saved);
  const { outcome } = standingOf(line);
  const lines = store.games.value.filter((other) => originOf(other) === originOf(saved));
  const isCounted = countedGames(lines).some((counted) => counted.id === id);
  const players = you
    ? [words().levels[saved.weakest ?? saved.level], text().youAs(nameOf(you))]
    : [text().twoPlayers];
  const open = (): void => {
    if (outcome) return go("replay", { saved: id });
    store.setCurrent(saved);
    go("play");
  };
  return (
    <Row
      copy={saved}
      title={outcome ? describeEnding(outcome, line.game, you) : text().underWay(line.moves.length)}
      details={[
        words().games[line.game],
        ...players,
        line.rules !== "standard" && rulesName(line.game, line.rules),
        !isWhole(saved) && text().fromPosition,
        lines.length > 1 && (outcome && !isCounted ? text().uncounted : text().forked),
      ]}
      action={outcome ? text().replay : text().resume}
      onOpen={open}
      warning={isCounted && (saved.tallied ? text().staysCounted : text().leavesResults)}
      onDelete={() => store.remove(saved)}
    />
  );
}

export function AnalysisRow({ saved }: { saved: SavedAnalysis }): JSX.Element {
  const { tags } = (parseJson(saved.text) ?? {}) as { tags?: Record<string, unknown> };
  const tag = (name: string): string => (typeof tags?.[name] === "string" ? tags[name] : "");
  const players = ["Red", "Gold", "Blue", "Silver"].map(tag).filter(Boolean).join(" – ");
  return (
    <Row
      copy={saved}
      title={players || tag("Event") || text().analysis}
      details={[words().games[saved.game]]}
      action={text().open}
      onOpen={() => go("analysis", { id: saved.id })}
      warning={false}
      onDelete={() => store.removeAnalysis(saved)}
    />
  );
}

interface Props {
  copy: SavedGame | SavedAnalysis;
  title: string;
  details: (string | false)[];
  action: string;
  onOpen: () => void;
  /** What else deleting it does. */
  warning: string | false;
  onDelete: () => void;
}

function Row({ copy, title, details, action, onOpen, warning, onDelete }: Props): JSX.Element {
  const isAsking = useSignal(false);
  const id = useId();
  const described = `${id}-title ${id}-about`;
  const when = new Date(copy.time).toLocaleString(localeOf(language.value), {
    dateStyle: "medium",
    timeStyle: "short",
  });
  const about = [...details, when].filter(Boolean).join(" · ");
  return (
    <li>
      <p id={`${id}-title`}>
        <b>{title}</b> {store.unsaved.value.includes(copy) && <mark>{text().notSaved}</mark>}
      </p>
      <small id={`${id}-about`}>{about}</small>
      <Button once aria-describedby={described} onPress={onOpen}>
        {action}
      </Button>
      <Button once aria-describedby={described} onPress={() => (isAsking.value = true)}>
        {text().delete}
      </Button>
      {isAsking.value && (
        <Dialog title={text().askDelete} onClose={() => (isAsking.value = false)}>
          <div class="question">
            <p>
              <b>{title}</b>
              <small>{about}</small>
            </p>
            {warning && <p>{warning}</p>}
            <Button
              once
              class="danger"
              onPress={() => {
                isAsking.value = false;
                onDelete();
              }}
            >
              {text().deleteForGood}
            </Button>
          </div>
        </Dialog>
      )}
    </li>
  );
}

/** An English date is in the order of the player's country. */
function localeOf(tag: string): string {
  return navigator.languages.find((own) => own.startsWith(`${tag}-`)) ?? tag;
}
