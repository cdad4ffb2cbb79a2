/** A position that is being set up. It is a line with no moves, whose start may break the rules. */

import {
  Builder,
  Game,
  InvalidPositionError,
  pieceName,
  type Placement,
  type Side,
} from "trapline";

import { gameOf, type GameName, type Line, newLine } from "../game/line";
import { language } from "../shell/language";
import { text } from "./text";

export function builderOf({ game, rules, start }: Line): Builder {
  return new Builder(game, { rules, position: start });
}

/** The usual start. Arimaa's has both sides set up. */
export function usualStart(name: GameName, rules?: string): Line {
  const game = new Game(name);
  while (game.isSetup) {
    game.arrange();
    game.endTurn();
  }
  return { ...newLine(name, rules), start: game.position };
}

/** A new placement has no past, so its counters start again. */
export function withPieces(line: Line, placement: Placement, side: Side): Line {
  const builder = new Builder(line.game);
  for (const [square, piece] of Object.entries(placement)) builder.place(square, piece);
  builder.sideToMove = side;
  return { ...line, start: String(builder) };
}

export type Verdict = { game: Game } | { why: string; square: string | null };

/** The game from the position, or why there can be none. */
export function judge(line: Line): Verdict {
  const builder = builderOf(line);
  try {
    return { game: gameOf({ ...line, start: builder.build() }) };
  } catch (error) {
    if (!(error instanceof InvalidPositionError)) throw error;
    const { reason, square } = error;
    const piece = square && builder.pieces()[square];
    const say = text().reasons[reason as keyof ReturnType<typeof text>["reasons"]];
    return { why: say(piece ? pieceName(piece, language.value) : "", square ?? ""), square };
  }
}
