/** Sets up any position. The address holds it, so a reload loses nothing. */

import "../style/fields.css";
import "./editor.css";

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { Game, LAYOUTS, type Placement } from "trapline";
import type { TraplineBoard } from "trapline/board";

import { startIn, startParams } from "../analysis/address";
import { text as analysisText } from "../analysis/text";
import { GAMES, type Line, newLine } from "../game/line";
import { describeEnding, nameOf, words } from "../game/words";
import { playFrom } from "../play/start";
import { text as playText } from "../play/text";
import { language } from "../shell/language";
import { useRewrittenAddress } from "../shell/rewrite";
import { go, type ScreenProps } from "../shell/route";
import { useShown } from "../shell/shown";
import { text as shellText } from "../shell/text";
import { Button } from "../widgets/button";
import { Card } from "../widgets/card";
import { Choice } from "../widgets/choice";
import { HouseRules } from "../widgets/house-rules";
import { Table } from "../widgets/table";
import { builderOf, judge, usualStart, withPieces } from "./position";
import { text } from "./text";

export default function EditorScreen({ params }: ScreenProps): JSX.Element {
  try {
    const line = startIn(params);
    const first = line.start ? line : usualStart(line.game, line.rules);
    judge(first);
    return <Editor key={params} first={first} />;
  } catch {
    return (
      <main class="message">
        <p role="status">{analysisText().damaged}</p>
        <Button onPress={() => go("analysis")}>{analysisText().toBoard}</Button>
      </main>
    );
  }
}

function Editor({ first }: { first: Line }): JSX.Element {
  const [line, setLine] = useState(first);
  const [flipped, setFlipped] = useState(false);
  const board = useRef<TraplineBoard>(null);
  const others = useRef(new Map<string, Line>()).current;
  const { game, rules } = line;
  const builder = builderOf(line);
  const side = builder.sideToMove;
  const verdict = judge(line);
  const valid = "game" in verdict ? verdict.game : null;
  const square = "square" in verdict && verdict.square;
  const built = valid && { ...line, start: valid.toJSON().start };

  useShown(newLine(game, rules));
  useRewrittenAddress("editor", startParams(line));
  useLayoutEffect(() => {
    if (!board.current) return;
    const pieces = Object.entries(builder.pieces());
    if (board.current.game?.name !== game || board.current.game.rules !== rules) {
      board.current.game = new Game(game, { rules });
    }
    board.current.placement = Object.fromEntries(pieces.map(([at, { letter }]) => [at, letter]));
    board.current.highlights = square ? { [square]: "red" } : {};
  }, [line]);

  const place = (placement: Placement): void => setLine(withPieces(line, placement, side));
  const status = (): string => {
    if ("why" in verdict) return verdict.why;
    const { outcome, isSetup } = verdict.game;
    if (outcome) return text().over + describeEnding(outcome, game);
    return isSetup ? text().toSetUp(nameOf(side)) : playText().toMove(nameOf(side));
  };
  return (
    <Table
      game={game}
      top={
        <Choice
          legend={text().sideToMove}
          options={LAYOUTS[game].sides.map((value) => ({ value, label: nameOf(value), id: value }))}
          value={side}
          onChange={(to) => setLine(withPieces(line, builder.pieces(), to))}
        />
      }
      status={status()}
      tone={valid && !valid.outcome ? undefined : "warning"}
      board={
        <trapline-board
          id="editing"
          ref={board}
          editing
          bare
          lang={language.value}
          flipped={flipped}
          onedit={({ detail }: CustomEvent<{ placement: Placement }>) => place(detail.placement)}
        />
      }
      controls={
        <>
          <Button id="clear" onPress={() => place({})}>
            {text().clear}
          </Button>
          <Button id="usual" onPress={() => setLine(usualStart(game, rules))}>
            {text().usual}
          </Button>
          <Button id="flip" onPress={() => setFlipped(!flipped)}>
            {analysisText().flip}
          </Button>
          <Button
            id="play-on"
            once
            disabled={!built || !!valid.outcome}
            onPress={() => built && playFrom(built)}
          >
            {text().play}
          </Button>
          <Button
            id="done"
            once
            main
            disabled={!built}
            onPress={() => built && go("analysis", startParams(built))}
          >
            {shellText().analyse}
          </Button>
        </>
      }
    >
      <Card title={text().title}>
        <small>{text().tip}</small>
        <Choice
          legend={text().game}
          options={GAMES.map((value) => ({
            value,
            label: words().games[value],
            id: `edit-${value}`,
          }))}
          value={game}
          onChange={(to) => setLine(others.set(game, line).get(to) ?? usualStart(to))}
        />
        <Typed line={line} onChange={setLine} />
        <HouseRules game={game} rules={rules} onChange={(to) => setLine({ ...line, rules: to })} />
      </Card>
    </Table>
  );
}

/** The position as text. What is typed stays as it is until the board changes. */
function Typed({ line, onChange }: { line: Line; onChange: (line: Line) => void }): JSX.Element {
  const [typed, setTyped] = useState({ line, value: line.start ?? "", isRead: true });
  const { value, isRead } = typed.line === line ? typed : { value: line.start ?? "", isRead: true };
  const type = (value: string): void => {
    try {
      const read = { ...line, start: String(builderOf({ ...line, start: value })) };
      setTyped({ line: read, value, isRead: true });
      onChange(read);
    } catch {
      setTyped({ line, value, isRead: false });
    }
  };
  return (
    <div class="fields">
      <label>
        {analysisText().positionText}
        <textarea
          id="position-text"
          rows={3}
          spellcheck={false}
          autocapitalize="off"
          aria-invalid={!isRead}
          value={value}
          onInput={({ currentTarget }) => type(currentTarget.value)}
        />
      </label>
      <small id="not-read" role="status">
        {!isRead && text().notRead(words().games[line.game])}
      </small>
    </div>
  );
}
