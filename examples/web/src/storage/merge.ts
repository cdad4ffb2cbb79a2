/**
 * What becomes of two copies of one game or analysis, from two tabs or two devices.
 *
 * A copy replaces the one that it was made from, even if it took moves back. Of two copies that
 * were changed apart, one replaces the other only if nothing that a person made is lost.
 * Otherwise both are kept.
 */

import {
  type Copy,
  isFinished,
  isInMidMove,
  newId,
  type SavedAnalysis,
  type SavedGame,
  standingOf,
  type Totals,
} from "./saved";

/** The id that all lines of one game share. */
export function originOf({ id }: Pick<Copy, "id">): string {
  return id.replace(/~\d+$/, "");
}

/** Whether `copy` is `earlier`, or was made from it. */
export function hasSeen(copy: Copy, earlier: Pick<Copy, "id" | "edits">): boolean {
  return (
    originOf(copy) === originOf(earlier) &&
    Object.entries(earlier.edits).every(([writer, count]) => count <= (copy.edits[writer] ?? 0))
  );
}

/** The copy that carries on from this one. */
export function follow<T extends Copy>(copies: T[], earlier: T): T | undefined {
  const later = copies.filter((copy) => hasSeen(copy, earlier));
  return later.find(({ id }) => id === earlier.id) ?? later[0];
}

/** Marks the changes of one tab. */
export class Writer {
  private readonly counts = new Map<string, number>();

  /**
   * The changes under one name must each follow the one before. So a copy that lacks this tab's
   * last change is signed with a new name.
   */
  sign<T extends Copy>(copy: T): T {
    const [name, count] = Object.entries(copy.edits).find(
      ([name, count]) => this.counts.get(name) === count,
    ) ?? [newId(), 0];
    this.counts.set(name, count + 1);
    return { ...copy, edits: { ...copy.edits, [name]: count + 1 } };
  }
}

/** Each merge is given the held copies of one game, and returns that same list if nothing is new. */
export function mergeGame(held: SavedGame[], incoming: SavedGame): SavedGame[] {
  return merge(held, incoming, (own) => {
    const next = later(own, incoming);
    const other = next === own ? incoming : own;
    // The end of a game is never taken back.
    const kept =
      next && (!isFinished(other) || contains(next, other)) ? next : fuller(own, incoming);
    const tallied = own.tallied ?? incoming.tallied;
    return kept && (kept.tallied === tallied ? kept : { ...kept, tallied });
  });
}

export function mergeAnalysis(held: SavedAnalysis[], incoming: SavedAnalysis): SavedAnalysis[] {
  return merge(
    held,
    incoming,
    (own) => later(own, incoming) ?? (own.text === incoming.text ? own : null),
  );
}

/** A browser's totals only grew, so the higher are the later. */
export function mergeTotals(held: Totals[], incoming: Totals): Totals[] {
  return held.some(({ played }) => played >= incoming.played) ? held : [incoming];
}

/** `choose` gives the one to keep of a held copy and the incoming one, or null if both are needed. */
function merge<T extends Copy>(held: T[], incoming: T, choose: (own: T) => T | null): T[] {
  const isNamesake = ({ id }: T): boolean => id === incoming.id;
  for (const own of [...held.filter(isNamesake), ...held.filter((copy) => !isNamesake(copy))]) {
    const kept = choose(own);
    if (!kept) continue;
    if (kept === own && hasSeen(own, incoming)) return held;
    const edits = { ...own.edits };
    for (const [name, count] of Object.entries(incoming.edits)) {
      edits[name] = Math.max(count, edits[name] ?? 0);
    }
    return held.map((copy) => (copy === own ? { ...kept, id: own.id, edits } : copy));
  }
  let { id } = incoming;
  for (let number = 2; held.some((copy) => copy.id === id); number++) {
    id = `${originOf(incoming)}~${number}`;
  }
  return [...held, { ...incoming, id }];
}

/** The one that was made from the other, if either was. */
function later<T extends Copy>(a: T, b: T): T | null {
  if (hasSeen(a, b) === hasSeen(b, a)) return null;
  return hasSeen(a, b) ? a : b;
}

/** The one that has all of the other, if either has. */
function fuller(own: SavedGame, incoming: SavedGame): SavedGame | null {
  if (!contains(incoming, own)) return contains(own, incoming) ? own : null;
  if (!contains(own, incoming)) return incoming;
  const lead = incoming.line.moves.length - own.line.moves.length;
  const isFurther = lead > 0 || (lead === 0 && isLaterInSameMove(incoming, own));
  return isFurther ? incoming : own;
}

function isLaterInSameMove(a: SavedGame, b: SavedGame): boolean {
  return (
    a.line.soFar !== b.line.soFar &&
    isInMidMove(a.line) &&
    (!isInMidMove(b.line) || a.time > b.time)
  );
}

/**
 * Two tabs may each have the computer answer one move. An answer that nobody has yet replied to is
 * no loss, unless it ended the game.
 */
function contains(whole: SavedGame, part: SavedGame): boolean {
  const terms = ({ line, opponent, side }: SavedGame): string =>
    JSON.stringify([line.game, line.rules, line.start, opponent, side]);
  const { line, opponent, side } = part;
  const isOpenAnswer =
    opponent === "computer" &&
    standingOf(line).mover === side &&
    !isFinished(part) &&
    !isInMidMove(line);
  const moves = isOpenAnswer ? line.moves.slice(0, -1) : line.moves;
  return terms(whole) === terms(part) && moves.every((move, ply) => move === whole.line.moves[ply]);
}
