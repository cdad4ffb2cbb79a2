/** Results, prospects and marked moves, as the page says them. */

import {
  type GameNode,
  LAYOUTS,
  type Outcome,
  type SearchLine,
  type Side,
  type Termination,
} from "trapline";

import type { GameName } from "../game/line";
import { describeEnding, nameOf, words } from "../game/words";
import { text } from "./text";

/** By PGN's numbers. */
const MARKS = ["", "!", "?", "!!", "??", "!?", "?!"];

/** A record's result, which may have come about off the board. */
export function describeResult(result: Outcome<Termination>, game: GameName): string {
  const { endings, colon } = words();
  const why = (text().terminations as Partial<Record<Termination, string>>)[result.reason];
  if (why === undefined) return describeEnding(result as Outcome, game);
  const who = result.winner ? endings.wins(nameOf(result.winner)) : endings.draw;
  return why ? who + colon + why : who;
}

/** How a position stands for the first player. */
export interface Prospects {
  /** The share of a point that it can expect. */
  share: number;
  /** The moves that the winner needs for a forced win, and 0 if the game is over. */
  winIn: number | null;
}

export function prospectsOf(found: SearchLine, game: GameName, mover: Side): Prospects {
  const { expectedResult, winIn } = found;
  const share = winIn === null ? expectedResult : Number(winIn > 0);
  const isFirst = mover === LAYOUTS[game].sides[0];
  return { share: isFirst ? share : 1 - share, winIn: winIn && Math.abs(winIn) };
}

export function prospectsAtEnd({ winner }: Outcome, game: GameName): Prospects {
  return { share: winner ? Number(winner === LAYOUTS[game].sides[0]) : 0.5, winIn: 0 };
}

/** From a review, or from the record's own scores. */
export function recordedProspects({ expectedResult }: GameNode): Prospects | null {
  return expectedResult === null ? null : { share: expectedResult, winIn: null };
}

export function leaderOf({ share }: Prospects, game: GameName): Side | null {
  return Math.round(share * 100) === 50 ? null : LAYOUTS[game].sides[share > 0.5 ? 0 : 1];
}

/** Such as "Red 62%" or "Blue wins in 3". */
export function describeProspects(prospects: Prospects, game: GameName): string {
  const { share, winIn } = prospects;
  const leader = leaderOf(prospects, game);
  if (!leader) return winIn === 0 ? words().endings.draw : text().even;
  if (winIn === 0) return words().endings.wins(nameOf(leader));
  if (winIn !== null) return text().winsIn(nameOf(leader), winIn);
  // Only a proof is certain.
  return `${nameOf(leader)} ${Math.min(99, Math.round(Math.max(share, 1 - share) * 100))}%`;
}

export function marksOf({ marks }: GameNode): string {
  return marks.map((mark) => MARKS[mark] ?? `$${mark}`).join(" ");
}

/** Such as "12... a7a6". */
export function nameMove(node: GameNode): string {
  return `${node.label} ${node.move}`;
}
