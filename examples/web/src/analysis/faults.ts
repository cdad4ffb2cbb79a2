/** What a review has written into a tree, read back from its marks and scores. */

import { type GameNode, LAYOUTS, type Side } from "trapline";

import { gameOf, type Line } from "../game/line";

/** From the worst, with PGN's numbers for `??`, `?` and `?!`. */
const MARKS = { blunder: 4, mistake: 2, inaccuracy: 6 };

export type Severity = keyof typeof MARKS;

export const SEVERITIES = Object.keys(MARKS) as Severity[];

export interface Fault {
  node: GameNode;
  severity: Severity;
  mover: Side;
  /** The other move from the same position that scores best, if it beats this one. */
  better: GameNode | undefined;
}

export function severityOf({ marks }: GameNode): Severity | undefined {
  return SEVERITIES.find((severity) => marks.includes(MARKS[severity]));
}

/** `start` is the game at the root. */
export function faultOf(node: GameNode | undefined, start: Line): Fault | null {
  const severity = node && severityOf(node);
  if (!node?.parent || !severity) return null;
  const { sides } = LAYOUTS[start.game];
  const player = (sides.indexOf(gameOf(start).sideToMove) + node.parent.ply) % 2 ? 1 : 0;
  const worth = ({ score }: GameNode): number =>
    score === null ? -Infinity : player ? -score : score;
  const best = node.parent.children.reduce((a, b) => (worth(b) > worth(a) ? b : a), node);
  return { node, severity, mover: sides[player], better: best === node ? undefined : best };
}
