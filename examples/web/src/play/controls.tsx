/** The buttons under the board. */

import type { JSX } from "preact";

import { STEPS_IN_TURN, stepsSoFar } from "../game/line";
import { go } from "../shell/route";
import { text as shellText } from "../shell/text";
import { store } from "../storage";
import type { BoardState } from "../widgets/board";
import { Button } from "../widgets/button";
import type { Session } from "./session";
import { text } from "./text";
import { undone } from "./turns";

interface Props {
  session: Session;
  state: BoardState;
  onNewGame: () => void;
}

export function Controls({ session, state, onNewGame }: Props): JSX.Element {
  const { saved, game, board, phase } = session;
  const takesMoves = phase === "moving" || phase === "handicap";
  const earlier = undone(saved, game);
  const ended = (
    <>
      <Button key="replay" id="replay" once onPress={() => go("replay", { saved: saved.id })}>
        {text().replay}
      </Button>
      <Button id="review" once onPress={() => go("analysis", { saved: saved.id, review: "1" })}>
        {text().review}
      </Button>
    </>
  );
  const playing = (
    <>
      {game.name === "arimaa" && (
        <>
          <Button
            id="step-back"
            disabled={!takesMoves || !state.canStepBack}
            onPress={() => board.current?.stepBack()}
          >
            {text().stepBack}
          </Button>
          {/* It stays on while the turn cannot end, so that a press can be told why. */}
          <Button
            id="end-turn"
            once
            main={takesMoves && state.canEndTurn}
            disabled={!takesMoves}
            onPress={() => board.current?.endTurn()}
          >
            {game.isSetup ? text().ready : text().endTurn}
          </Button>
        </>
      )}
      <Button id="undo" disabled={!earlier} onPress={() => earlier && store.save(earlier)}>
        {text().undo}
      </Button>
      <HintButton session={session} />
    </>
  );
  return (
    <>
      {phase === "ended" ? ended : playing}
      <Button id="new-game" once main={phase === "ended"} onPress={onNewGame}>
        {text().newGame}
      </Button>
    </>
  );
}

/** One button asks for a hint, plays it, and asks again whenever the engine has failed. */
function HintButton({ session }: { session: Session }): JSX.Element {
  const { line, phase, hint, trouble } = session;
  if (trouble) {
    return (
      <Button id="retry" once main onPress={session.retry}>
        {shellText().tryAgain}
      </Button>
    );
  }
  if (hint && hint !== "seeking") {
    return (
      <Button id="play-hint" once onPress={() => session.playHint(hint)}>
        {text().playHint}
      </Button>
    );
  }
  const hasStepsLeft = stepsSoFar(line).length < STEPS_IN_TURN;
  return (
    <Button
      id="hint"
      once
      disabled={phase !== "moving" || hint === "seeking" || !hasStepsLeft}
      onPress={session.askForHint}
    >
      {text().hint}
    </Button>
  );
}
