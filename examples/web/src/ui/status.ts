/** Above the board: the counts, and a line that says what is going on. */

import type { App } from "../app";
import type { GameName, View } from "../rules";
import type { Text } from "../text";
import { byId, make, redraw, setText } from "./dom";

export function showStatus(app: App): void {
  const { view, text } = app;
  for (const player of [0, 1] as const) {
    const [element, side, count] = [
      byId(`count-${player}`),
      view.sides[player],
      view.counts[player],
    ];
    element.className = `count ${side}${view.mover === player && !view.ending ? " moving" : ""}`;
    element.setAttribute("aria-label", text.count(side, count));
    redraw(element, [text.name(side), count], () => [
      make("i"),
      text.name(side),
      make("b", {}, String(count)),
    ]);
  }
  const [label, value] = meter(view, text);
  redraw(byId("meter"), [label, value], () => [label, make("b", {}, value)]);
  setText(byId("status"), status(app));
  byId("status").classList.toggle("ended", view.ending !== null);
  setText(byId("spoken"), view.last.trails.length ? text.lastMove(view.last.text) : "");
}

export function describeEnding({ ending, sides }: View, game: GameName, text: Text): string {
  if (!ending) return "";
  const winner = ending.winner === null ? null : sides[ending.winner];
  const isEmptied = !winner && ending.reason === "elimination";
  const why = isEmptied ? text.emptyBoard : text.why(ending.reason, game);
  return text.winner(winner) + text.colon + why;
}

function meter({ quiet, turn, ending }: View, text: Text): [string, string] {
  if (quiet) return [text.noCapture, `${quiet.plies}${quiet.limit ? `/${quiet.limit}` : ""}`];
  return [text.stepsLeft, turn && !turn.isSetup && !ending ? String(turn.stepsLeft) : "–"];
}

function status({ view, text, saved, replay, session }: App): string {
  const side = view.sides[view.mover];
  if (view.ending) return describeEnding(view, saved.line.game, text);
  if (replay) return text.replaying(replay.ply, replay.length);
  if (session.stage) return text.moving;
  if (session.thinking) return session.thinking === "hint" ? text.seekingHint : text.thinking;
  if (session.isComputersTurn) return text.toMove(side);
  if (view.turn?.isSetup) return session.hint ? text.setupHint : text.arrange(side);
  if (view.turn?.pushedFrom) return text.finishPush(view.turn.pushedFrom);
  if (session.hint) {
    // A hint is for a whole turn, which the steps so far may have left.
    const isFollowed = session.hint.text.startsWith(saved.line.soFar ?? "");
    return (isFollowed ? text.hintIs : text.hintFromStart)(session.hint.text);
  }
  const turn = saved.opponent === "computer" ? text.yourMove(side) : text.toMove(side);
  const [first] = view.forbidden;
  if (!first) return turn;
  const moves = view.forbidden.map(({ from, to }) => from + to).join(text.comma);
  return turn + text.forbidden(first.rule, moves);
}
