/** Jungle's moves cross to the module as numbers, since text would cost more than the rules do. */

import { LAYOUTS } from "./layout.js";
import { native } from "./native.js";

const texts = new Array<string>(64 * 64).fill("");
const numbers = new Map<string, number>();

LAYOUTS.jungle.squares.forEach((from, first, squares) => {
  squares.forEach((to, second) => {
    const packed = (first << 6) | second;
    numbers.set((texts[packed] = from + to), packed);
  });
});

let words = new Uint16Array();

export function jungleMoves(slot: number): string[] {
  // The list is its length and then its moves.
  const start = native.jungle_moves(slot) >>> 1;
  // When the memory grows, the old view becomes empty.
  if (words.length === 0) words = new Uint16Array(native.memory.buffer);
  const moves = [];
  for (let index = 1; index <= words[start]!; index++) moves.push(texts[words[start + index]!]!);
  return moves;
}

/** Plays a move if it is legal and in its normal spelling, and says whether it was. */
export function tryJungleMove(slot: number, move: string): boolean {
  const packed = numbers.get(move);
  return packed !== undefined && native.jungle_push(slot, packed) !== 0;
}
