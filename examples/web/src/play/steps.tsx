/** A move as numbered sentences. The numbers are those of its arrows on the board. */

import "./play.css";

import type { ComponentChildren, JSX } from "preact";
import { describeStep, type Game, LAYOUTS, type Step } from "trapline";

import { nameOf } from "../game/words";
import { language } from "../shell/language";
import { Button } from "../widgets/button";
import { Card } from "../widgets/card";
import { text } from "./text";

export function inWords(step: Step): string {
  return describeStep(step, language.value);
}

interface Props {
  kind: "hint" | "last";
  title: string;
  steps: Step[];
  /** How many of them are done. */
  made?: number;
  actions?: ComponentChildren;
  /** What to say if there is no step. */
  note: string;
}

export function Steps({ kind, title, steps, made = 0, actions, note }: Props): JSX.Element {
  return (
    <Card id="steps" title={title} actions={actions}>
      {steps.length === 0 && <p>{note}</p>}
      {steps.length > 0 && (
        <ol class={kind}>
          {steps.map((step, index) => (
            <li key={index}>{index < made ? <s>{inWords(step)}</s> : inWords(step)}</li>
          ))}
        </ol>
      )}
    </Card>
  );
}

interface LastMoveProps {
  game: Game;
  /** Without it, the move cannot be shown again just now. */
  onShow?: () => void;
  /** What to say before the first step of the game. */
  note: string;
}

export function LastMove({ game, onShow, note }: LastMoveProps): JSX.Element {
  const steps = game.lastSteps();
  const mover = LAYOUTS[game.name].sides.find((side) => side !== game.sideToMove);
  if (!mover || steps.length === 0) {
    return <Steps kind="last" title={text().howTo} steps={[]} note={note} />;
  }
  const again = (
    <Button id="show-again" disabled={!onShow} onPress={() => onShow?.()}>
      {text().showAgain}
    </Button>
  );
  const title = text().lastMove(nameOf(mover));
  return <Steps kind="last" title={title} steps={steps} actions={again} note={note} />;
}
