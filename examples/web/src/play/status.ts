/** The two lines above the board, which say what is going on. */

import { type Game, Rules } from "trapline";

import { describeEnding, nameOf, words } from "../game/words";
import type { BoardState } from "../widgets/board";
import type { Hint, Session } from "./session";
import { movesToDraw } from "./counts";
import { inWords } from "./steps";
import { text } from "./text";
import { yourSide } from "./turns";

export interface Status {
  words: string;
  tone?: "warning" | "ended";
}

export function statusOf(session: Session, { prompt, refusal, warns }: BoardState): Status {
  const { saved, game, phase, hint, trouble } = session;
  const { outcome, sideToMove } = game;
  const you = yourSide(saved);
  if (phase === "showing") return { words: text().showing };
  if (outcome) return { words: describeEnding(outcome, game.name, you), tone: "ended" };
  if (trouble) return { words: text().troubles[trouble], tone: "warning" };
  if (phase === "thinking") return { words: text().thinking };
  if (hint === "seeking") return { words: text().seekingHint };
  if (refusal) return { words: refusal, tone: "warning" };
  if (warns && prompt) return { words: prompt, tone: "warning" };
  if (phase === "handicap") return { words: text().handicap };
  if (hint) return { words: nextOf(hint) };
  // Two players must be told which of them is to set up.
  const who = game.isSetup && !you ? nameOf(sideToMove) + words().colon : "";
  if (prompt) return { words: who + prompt };
  const turn = (you ? text().yourMove : text().toMove)(nameOf(sideToMove));
  const [warning] = warningsIn(game);
  return warning ? { words: turn + text().stop + warning, tone: "warning" } : { words: turn };
}

function nextOf({ steps, made }: Hint): string {
  const next = steps[made];
  if (!next) return made ? text().hintToEnd : text().setupHint;
  return (steps.length > 1 ? text().hintStep(made + 1) : text().hintIs) + inWords(next);
}

/** From the most pressing. */
function* warningsIn(game: Game): Generator<string> {
  if (game.name === "arimaa") {
    if (game.repetitions() > 1) yield text().repeated.arimaa;
    return;
  }
  const { repetition_draw, chase } = new Rules("jungle", game.rules).switches;
  const drawing = game.choices().find(({ outcome }) => outcome?.reason === "repetition");
  if (drawing) yield text().wouldRepeat(drawing.from, drawing.to);
  const left = movesToDraw(game);
  if (left !== null) yield text().drawIn(left);
  if (repetition_draw && game.repetitions() > 1) yield text().repeated.jungle;
  if (chase === "none") return;
  for (const from of Object.keys(game.pieces())) {
    const to = game.attacks(from).find((to) => game.whyNot(from, to)?.reason.startsWith("chase"));
    if (to) yield text().chased(from, to);
  }
}
