/** What the board says about a game. */

import { describeStep, type Game, type Language, pieceName, translate } from "../index.js";
import type { Cause, Draft } from "./draft.js";
import { type Picker, targetOf } from "./picker.js";
import type { Scene } from "./scene.js";
import { explain, TEXTS } from "./text/index.js";
import type { Refusal } from "./types.js";

/** These say what is wrong with one square. For a piece that has no move at all, they say too little. */
const ABOUT_A_TARGET = /^(occupied|off_board|out_of_reach|own_den|cannot_swim|cannot_jump)$/;

export function refusalOf(
  cause: Cause,
  [from, to]: [string | null, string | null],
  game: Game,
  language: Language,
): Refusal {
  const stuck = from && !to && ABOUT_A_TARGET.test(cause.reason) && game.pieceAt(from);
  const message = stuck
    ? TEXTS[language].stuck(pieceName(stuck, language), from)
    : explain(cause, game, language);
  return { reason: cause.reason, square: cause.square, from, to, message };
}

/** What the player should do or beware of now, if there is anything to say. */
export function promptOf(draft: Draft, picker: Picker, language: Language): string | null {
  const text = TEXTS[language];
  const { game, arrangement } = draft;
  const { ending, side } = picker.situation;
  if (arrangement) return arrangement.bench.length > 0 ? text.arrangeHandicap : text.arrange;
  if (ending?.winner === side) return ending.reason === "goal" ? text.goal : text.endToWin;
  if (ending) return text.endLoses;
  if (draft.isFull) return explain({ reason: "too_many_steps", square: null }, game, language);
  const pushedFrom = game.turn?.pushedFrom;
  const parts = [pushedFrom && text.finishPush(pushedFrom), warningOf(picker, language)];
  return parts.filter(Boolean).join(text.space) || null;
}

/** The worst that the picked piece could do to its own side. */
function warningOf({ choices, situation: { side } }: Picker, language: Language): string | null {
  const first = (warning: string) => choices.find((it) => targetOf(it, side).warning === warning);
  const [fatal, costly] = [first("loses_game"), first("loses_piece")];
  if (fatal) return TEXTS[language].losesGame(fatal.to);
  if (!costly) return null;
  const lost = costly.captures.find(({ piece }) => piece.side === side)!;
  return TEXTS[language].losesPiece(costly.to, pieceName(lost.piece, language));
}

/** Whose turn it is, or how the game has ended. */
export function statusOf({ outcome, sideToMove }: Game, language: Language): string {
  const text = TEXTS[language];
  if (!outcome) return text.toMove(translate(sideToMove, language));
  return outcome.winner ? text.wins(translate(outcome.winner, language)) : text.draw;
}

/** The steps of a scene that the one before it did not show, in words. */
export function newsOf(scene: Scene, before: Scene, language: Language): string[] {
  const told = before.steps;
  const shared = scene.steps.findIndex((step, index) => step.text !== told[index]?.text);
  if (shared >= 0) return scene.steps.slice(shared).map((step) => describeStep(step, language));
  return told.length > scene.steps.length ? [TEXTS[language].takenBack] : [];
}
