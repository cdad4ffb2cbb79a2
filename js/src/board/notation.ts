/** Reads the squares out of a move's text. The move need not be legal in any position. */

import { ParseError } from "../index.js";
import type { Arrow } from "./types.js";

export const SQUARE = /^[a-h][1-9]$/;
const JUNGLE_MOVE = /^[a-g][1-9][a-g][1-9]$/;
const ARIMAA_WORD = /^[EMHDCRemhdcr][a-h][1-8][nsewx]?$/;
const DIRECTIONS: Record<string, [number, number]> = {
  n: [0, 1],
  s: [0, -1],
  e: [1, 0],
  w: [-1, 0],
};

/** A square's file and rank, from 0. */
export function coordinates(square: string): [file: number, rank: number] {
  return [square.charCodeAt(0) - "a".charCodeAt(0), Number(square.slice(1)) - 1];
}

export function squareAt(file: number, rank: number): string {
  return String.fromCharCode("a".charCodeAt(0) + file) + (rank + 1);
}

function wordsOf(move: string): string[] {
  const words = move.split(/\s+/).filter(Boolean);
  const wrong = words.find((word) => !JUNGLE_MOVE.test(word) && !ARIMAA_WORD.test(word));
  if (wrong === undefined) return words;
  throw new ParseError(`expected a move such as g3g4 or Ee2n, not "${wrong}"`, "syntax");
}

/** The Jungle moves or Arimaa steps in a text, without its captures and placements. */
export function stepsOf(move: string): string[] {
  return wordsOf(move).filter((word) => word.length === 4 && !word.endsWith("x"));
}

/** The letter that a setup puts on each square. */
export function placementOf(move: string): Record<string, string> {
  const words = wordsOf(move).filter((word) => word.length === 3);
  return Object.fromEntries(words.map((word) => [word.slice(1), word.charAt(0)]));
}

/**
 * An arrow for a Jungle move, or for each step of an Arimaa turn. Several steps are numbered, unless
 * `numbered` is false. A setup has no arrow.
 *
 * @example
 * board.arrows = arrowsOf("Ee2n Ee3n", { color: "red" });
 *
 * @throws {ParseError} The text is not a move.
 */
export function arrowsOf(
  move: string,
  { color, numbered = true }: { color?: string; numbered?: boolean } = {},
): Arrow[] {
  return stepsOf(move).map((step, index, steps) => {
    const label = numbered && steps.length > 1 ? String(index + 1) : undefined;
    const shift = DIRECTIONS[step.charAt(3)];
    if (!shift) return { from: step.slice(0, 2), to: step.slice(2), color, label };
    const from = step.slice(1, 3);
    const [file, rank] = coordinates(from);
    return { from, to: squareAt(file + shift[0], rank + shift[1]), color, label };
  });
}
