/** The engine's card: its best lines, and the move that the arrows show in words. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";
import type { Game, SearchLine } from "trapline";

import { language } from "../shell/language";
import { text as shellText } from "../shell/text";
import { Button } from "../widgets/button";
import { Card } from "../widgets/card";
import { LINES, type Search } from "./search";
import { text } from "./text";
import { describeProspects, leaderOf, prospectsOf } from "./words";

export const isEngineOn = signal(true);

interface Props {
  game: Game;
  search: Search;
  /** Why the engine rests, if it does. */
  rest: string | null;
  /** The move that the board's arrows show. */
  shown: string | null;
  onPlay: (move: string) => void;
}

export function Lines({ game, search, rest, shown, onPlay }: Props): JSX.Element {
  const { state, found, again } = search;
  const hasFailed = state === "failed";
  const depth = found ? text().depth(found.depth) : "";
  const note = hasFailed ? text().engineFailed : state === "done" ? depth : text().thinking(depth);
  const actions = (
    <>
      <Button id="again" disabled={!!rest || state === "thinking"} onPress={again}>
        {hasFailed ? shellText().tryAgain : text().thinkLonger}
      </Button>
      <input
        id="engine-on"
        type="checkbox"
        role="switch"
        aria-label={text().engine}
        checked={isEngineOn.value}
        onChange={({ currentTarget }) => (isEngineOn.value = currentTarget.checked)}
      />
    </>
  );
  const best = state === "done" && found;
  return (
    <Card id="engine" title={text().engine} actions={actions}>
      <small class={hasFailed ? "failed" : ""}>{rest ?? note}</small>
      <ol id="lines" class={game.name} hidden={!isEngineOn.value}>
        {/* The rows stay, so that neither the focus nor the cards below them move. */}
        {Array.from({ length: LINES }, (_, index) => (
          <Row key={index} game={game} line={found?.lines[index]} onPlay={onPlay} />
        ))}
      </ol>
      <details>
        <summary>{text().inWords}</summary>
        <p id="in-words">{shown ? game.describe(shown, language.value) : text().noArrows}</p>
      </details>
      <p class="unseen" role="status">
        {hasFailed && text().engineFailed}
        {best &&
          text().verdict(
            describeProspects(prospectsOf(best, game.name, game.sideToMove), game.name),
            game.describe(best.move, language.value),
          )}
      </p>
    </Card>
  );
}

interface RowProps extends Pick<Props, "game" | "onPlay"> {
  line: SearchLine | undefined;
}

function Row({ game, line, onPlay }: RowProps): JSX.Element {
  const prospects = line && prospectsOf(line, game.name, game.sideToMove);
  return (
    <li>
      <Button
        disabled={!line}
        aria-label={line ? undefined : text().noLine}
        onPress={() => line && onPlay(line.move)}
      >
        {prospects && (
          <>
            <span class={`chip ${leaderOf(prospects, game.name) ?? ""}`}>
              {describeProspects(prospects, game.name)}
            </span>{" "}
            <span class="moves">
              <b>{line.move}</b>
              {line.pv.slice(1).map((move) => (game.name === "arimaa" ? `; ${move}` : ` ${move}`))}
            </span>
          </>
        )}
      </Button>
    </li>
  );
}
