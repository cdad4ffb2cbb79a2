import { readFileSync } from "node:fs";

import { Game } from "trapline";

export const OPENING = "g [rrrddrrrrhcemchr................................RHCMECHRRRRDDRRR]";

/** The bytes of a file of the repository. */
export function file(path) {
  return readFileSync(new URL(`../../${path}`, import.meta.url));
}

/** The rows of a table of the repository. */
export function table(path) {
  const [names, ...rows] = String(file(path))
    .trimEnd()
    .split("\n")
    .map((line) => line.split("\t"));
  return rows.map((row) => Object.fromEntries(names.map((name, index) => [name, row[index]])));
}

/** An Arimaa game with gold to move, from pieces such as "Ed4 rh8". */
export function arimaa(pieces, options = {}) {
  const cells = Array(64).fill(".");
  for (const [letter, file, rank] of pieces.split(" ")) {
    cells[8 * (8 - rank) + "abcdefgh".indexOf(file)] = letter;
  }
  return new Game("arimaa", { position: `g [${cells.join("")}]`, ...options });
}

/** Picks from lists, alike in every run. */
export function picker(seed) {
  return (list) => list[(seed = (seed * 48271) % 2147483647) % list.length];
}
