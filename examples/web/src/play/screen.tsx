/** The first screen: a board, ready to play. */

import type { JSX } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Games } from "../library/games";
import { Results } from "../library/results";
import { go } from "../shell/route";
import { useShown } from "../shell/shown";
import { isBegun, store } from "../storage";
import { AT_REST, Board } from "../widgets/board";
import { Table } from "../widgets/table";
import { Controls } from "./controls";
import { Counts } from "./counts";
import { Moves } from "./moves";
import { useSession } from "./session";
import { Settings, useNextGame } from "./settings";
import { statusOf } from "./status";
import { LastMove, Steps } from "./steps";
import { text } from "./text";
import { isFlipped, withDraft } from "./turns";

export default function Play(): JSX.Element {
  const saved = store.current(store.settings.value.game);
  const session = useSession(saved);
  const next = useNextGame(saved);
  const [state, setState] = useState(AT_REST);
  const { line, game, phase } = session;
  const hint = session.hint === "seeking" ? null : session.hint;
  const { words, tone } = statusOf(session, state);
  useShown(line);
  useEffect(() => {
    if (phase === "ended") document.getElementById("status")?.scrollIntoView({ block: "nearest" });
  }, [phase]);

  const canShow = line.soFar === null && (phase === "moving" || phase === "ended");
  return (
    <Table
      game={line.game}
      top={<Counts line={line} />}
      // The board says its own refusals to a screen reader.
      status={<span aria-hidden={words === state.refusal}>{words}</span>}
      tone={tone}
      board={
        <Board
          element={session.board}
          line={line}
          movable={phase === "moving" || phase === "handicap" ? game.sideToMove : "none"}
          flipped={isFlipped(saved)}
          hint={hint?.move}
          onMove={session.onMove}
          onDraft={(soFar) => store.save(withDraft(saved, soFar))}
          onState={setState}
        />
      }
      controls={<Controls session={session} state={state} onNewGame={next.start} />}
    >
      {hint ? (
        <Steps kind="hint" title={text().hint} {...hint} note={text().tips.setup} />
      ) : (
        <LastMove
          game={game}
          onShow={canShow ? session.showAgain : undefined}
          note={game.isSetup ? text().tips.setup : text().tips[game.name]}
        />
      )}
      <Settings saved={saved} next={next} />
      <Moves
        saved={saved}
        ply={game.ply}
        onPick={(ply) => isBegun(saved) && go("replay", { saved: saved.id, ply: String(ply) })}
      />
      <Results game={line.game} />
      <Games />
    </Table>
  );
}
