/** A saved game, looked through. */

import type { JSX } from "preact";

import { gameOf, lineAt } from "../game/line";
import { describeEnding } from "../game/words";
import { Results } from "../library/results";
import { Counts } from "../play/counts";
import { Moves } from "../play/moves";
import { Options, termsOf } from "../play/options";
import { LastMove } from "../play/steps";
import { text as playText } from "../play/text";
import { isFlipped, yourSide } from "../play/turns";
import { go, leave, type ScreenProps } from "../shell/route";
import { useShown } from "../shell/shown";
import { type SavedGame, store } from "../storage";
import { Board } from "../widgets/board";
import { Button } from "../widgets/button";
import { Table } from "../widgets/table";
import { type Cursor, useCursor } from "./cursor";
import { text } from "./text";

export default function ReplayScreen({ params }: ScreenProps): JSX.Element {
  const saved = store.get(params.get("saved") ?? "");
  const first = Math.trunc(Number(params.get("ply"))) || 0;
  if (saved) return <Replay key={params.toString()} saved={saved} first={first} />;
  return (
    <main class="message">
      <p>{text().missing}</p>
      <Button onPress={leave}>{text().leave}</Button>
    </main>
  );
}

function Replay({ saved, first }: { saved: SavedGame; first: number }): JSX.Element {
  const { moves, game: name } = saved.line;
  const cursor = useCursor(moves, first);
  const { board, ply } = cursor;
  const line = lineAt(saved.line, ply);
  const game = gameOf(line);
  const { outcome } = game;
  useShown(line);
  return (
    <Table
      game={name}
      top={<Counts line={line} />}
      status={
        outcome ? describeEnding(outcome, name, yourSide(saved)) : text().at(ply, moves.length)
      }
      tone={outcome ? "ended" : undefined}
      board={
        // A tap must not focus a square, which would then keep the arrow keys for itself.
        <div onMouseDown={(event) => event.preventDefault()}>
          <Board element={board} line={line} movable="none" flipped={isFlipped(saved)} />
        </div>
      }
      controls={<Controls cursor={cursor} plies={moves.length} />}
    >
      <LastMove game={game} onShow={() => void board.current?.replay()} note={text().tip} />
      <Moves saved={saved} ply={ply} onPick={cursor.goTo} />
      <Button id="review" once onPress={() => go("analysis", { saved: saved.id, review: "1" })}>
        {playText().review}
      </Button>
      <Options game={name} terms={{ ...termsOf(saved), level: saved.weakest ?? saved.level }} />
      <Results game={name} />
    </Table>
  );
}

function Controls({ cursor, plies }: { cursor: Cursor; plies: number }): JSX.Element {
  const { ply, isPlaying, goTo } = cursor;
  const jump = (id: "first" | "previous" | "next" | "last", to: number): JSX.Element => (
    <Button id={id} disabled={to === ply || to < 0 || to > plies} onPress={() => goTo(to)}>
      {text()[id]}
    </Button>
  );
  return (
    <>
      {jump("first", 0)}
      {jump("previous", ply - 1)}
      <Button id="auto" main onPress={cursor.playOrPause}>
        {isPlaying ? text().pause : text().play}
      </Button>
      {jump("next", ply + 1)}
      {jump("last", plies)}
      <Button id="leave" once onPress={leave}>
        {text().leave}
      </Button>
    </>
  );
}
