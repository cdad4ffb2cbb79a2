/** Above the status: each side's pieces, and Arimaa's steps left or Jungle's way to a draw. */

import "./play.css";

import type { JSX } from "preact";
import { type Game, LAYOUTS, Rules, type Side } from "trapline";

import { gameOf, type Line, STEPS_IN_TURN, stepsSoFar, withSteps } from "../game/line";
import { nameOf } from "../game/words";
import { text } from "./text";

/** How many moves ahead a draw is announced. */
const NEAR = 10;

export function Counts({ line }: { line: Line }): JSX.Element {
  const [game, now] = [gameOf(line), withSteps(line)];
  if (game.isSetup && line.soFar === null) now.arrange();
  const pieces = Object.values(now.pieces());
  const count = (side: Side): JSX.Element => {
    const { length } = pieces.filter((piece) => piece.side === side);
    const isMoving = side === game.sideToMove && !game.outcome;
    return (
      <span
        class={`count ${side}${isMoving ? " moving" : ""}`}
        role="img"
        aria-label={text().count(nameOf(side), length)}
      >
        <i />
        {nameOf(side)} <b>{length}</b>
      </span>
    );
  };
  const [first, second] = LAYOUTS[line.game].sides;
  const [label, value] = meterOf(game, line);
  return (
    <div id="counts">
      {count(first)}
      <span id="meter" class={movesToDraw(game) === null ? "" : "near"}>
        {label} <b>{value}</b>
      </span>
      {count(second)}
    </div>
  );
}

/** How many more moves without a capture draw the game, if that is near. */
export function movesToDraw(game: Game): number | null {
  const left = (limitOf(game) ?? Infinity) - (game.quietPlies ?? 0);
  return left <= NEAR && !game.outcome ? left : null;
}

function limitOf(game: Game): number | null {
  return game.name === "jungle" ? new Rules("jungle", game.rules).switches.no_capture_limit : null;
}

function meterOf(game: Game, line: Line): [label: string, value: string | number] {
  const limit = limitOf(game);
  if (game.name === "jungle")
    return [text().noCapture, `${game.quietPlies}${limit ? `/${limit}` : ""}`];
  const hasSteps = !game.isSetup && !game.outcome;
  return [text().stepsLeft, hasSteps ? STEPS_IN_TURN - stepsSoFar(line).length : "–"];
}
