/** The card about the game as a whole: its tags and rules, and the ways in and out. */

import { Fragment, type JSX } from "preact";
import { useState } from "preact/hooks";
import type { GameRecord } from "trapline";

import { gameOf, GAMES, withSteps } from "../game/line";
import { words } from "../game/words";
import { playFrom } from "../play/start";
import { Reader } from "../reader/dialog";
import { go, href } from "../shell/route";
import { Button } from "../widgets/button";
import { Card } from "../widgets/card";
import { HouseRules } from "../widgets/house-rules";
import { keep, startParams } from "./address";
import type { Analysis } from "./analysis";
import { Share } from "./share";
import { text } from "./text";
import { describeResult } from "./words";

export function Actions({ analysis }: { analysis: Analysis }): JSX.Element {
  const [dialog, setDialog] = useState<"open" | "share" | null>(null);
  const close = (): void => setDialog(null);
  const line = analysis.line.value;
  const open = async (record: GameRecord): Promise<void> => go("analysis", await keep(record));
  const edit = (): void => {
    const { isSetup, position } = gameOf(line);
    go("editor", startParams({ ...line, start: isSetup ? null : position }));
  };
  return (
    <div id="actions" class="row">
      <Button id="open" onPress={() => setDialog("open")}>
        {text().open}
      </Button>
      <Button id="edit" once onPress={edit}>
        {text().edit}
      </Button>
      <Button id="share" onPress={() => setDialog("share")}>
        {text().share}
      </Button>
      <Button id="play-on" once disabled={!!withSteps(line).outcome} onPress={() => playFrom(line)}>
        {text().playOn}
      </Button>
      {dialog === "open" && <Reader onOpen={open} onClose={close} />}
      {dialog === "share" && <Share analysis={analysis} onClose={close} />}
    </div>
  );
}

export function About({ analysis }: { analysis: Analysis }): JSX.Element {
  const { tags, result } = analysis.contents.value;
  const { game, rules } = analysis.start;
  const entries = Object.entries(tags).filter(([, value]) => value !== "");
  return (
    <Card id="about" title={words().games[game]}>
      {result && <p id="result">{describeResult(result, game)}</p>}
      {entries.length > 0 && (
        <dl id="tags" tabIndex={0}>
          {entries.map(([name, value]) => (
            <Fragment key={name}>
              <dt>{name}</dt>
              <dd dir="auto">{value}</dd>
            </Fragment>
          ))}
        </dl>
      )}
      <HouseRules game={game} rules={rules} />
      <div class="row">
        {GAMES.map((name) => (
          <Button key={name} id={`new-${name}`} once onPress={() => go("analysis", { game: name })}>
            {text().newBoard(words().games[name])}
          </Button>
        ))}
      </div>
      <small>
        {text().aboutSaving} <a href={href("games")}>{text().allAnalyses}</a>
      </small>
    </Card>
  );
}
