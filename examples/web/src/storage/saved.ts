/** What is kept, in the browser and in a file, and the checks that it passes to come back in. */

import type { Game } from "trapline";
import * as v from "valibot";

import { gameOf, GAMES, LEVELS, type Line, type Player } from "../game/line";

const MAX_MOVES = 100_000;
/** The last time that a `Date` can hold. */
const MAX_TIME = 8.64e15;
/** The site has always offered these, so a player who leaves one as it is has arranged nothing. */
const USUAL_SETUPS = [
  "Ra1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Ee2 Cf2 Hg2 Rh2",
  "ra7 hb7 cc7 ed7 me7 cf7 hg7 rh7 ra8 rb8 rc8 dd8 de8 rf8 rg8 rh8",
];

const Text = v.pipe(v.string(), v.maxLength(500));
const Count = v.pipe(v.number(), v.safeInteger(), v.minValue(0));

export const Copy = v.object({
  /** It never changes. A second line of the same game adds `~2` to the id of the first. */
  id: Text,
  /** A version vector: how many changes each writer has made. */
  edits: v.record(Text, Count),
  /** Of the last change, in milliseconds since 1970. */
  time: v.pipe(Count, v.maxValue(MAX_TIME)),
});

export const SavedGame = v.object({
  ...Copy.entries,
  line: v.pipe(
    v.object({
      game: v.picklist(GAMES),
      rules: Text,
      start: v.nullable(Text),
      moves: v.pipe(v.array(Text), v.maxLength(MAX_MOVES)),
      soFar: v.nullable(Text),
    }),
    v.check(isLegal),
  ),
  opponent: v.picklist(["computer", "person"]),
  /** The person's, against the computer. */
  side: v.picklist([0, 1]),
  /** The level that plays the next move. */
  level: v.picklist(LEVELS),
  /** The easiest level that has moved. */
  weakest: v.nullable(v.picklist(LEVELS)),
  /** How many of the moves came with the game, from an analysis or a record. */
  given: Count,
  /** If version 1 finished the game, its id there. That version's totals count it already. */
  tallied: v.nullable(Text),
});

export const SavedAnalysis = v.object({
  ...Copy.entries,
  game: v.picklist(GAMES),
  /** One record, in JSON Lines. */
  text: v.string(),
  /** The child taken at each move, from the start to the position on the board. */
  path: v.array(Count),
});

/** One browser's results in one game, as version 1 counted them. */
export const Totals = v.object({
  device: Text,
  game: v.picklist(GAMES),
  played: Count,
  wins: Count,
  losses: Count,
  draws: Count,
});

/** A setting that cannot be read is left out. It is never the only copy of a game. */
function setting<S extends v.GenericSchema>(schema: S) {
  return v.fallback(v.optional(schema), undefined);
}

export const Settings = v.object({
  game: setting(v.picklist(GAMES)),
  /** With none, the browser's. */
  language: setting(v.nullable(Text)),
  /** The last game on each board. */
  jungle: setting(SavedGame),
  arimaa: setting(SavedGame),
  /** The games of version 1 that have been taken in, so that a deleted one does not come back. */
  migrated: setting(v.array(v.string())),
  /** The places of the damage that the player has been told of. */
  noticed: setting(v.array(v.string())),
});

export type Copy = v.InferOutput<typeof Copy>;
export type SavedGame = v.InferOutput<typeof SavedGame>;
export type SavedAnalysis = v.InferOutput<typeof SavedAnalysis>;
export type Totals = v.InferOutput<typeof Totals>;
export type Settings = v.InferOutput<typeof Settings>;
export type Players = Pick<SavedGame, "opponent" | "level" | "side">;

/** `crypto.randomUUID` is missing on a host without HTTPS. */
export function newId(): string {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

export function newGame(line: Line, { opponent, level, side }: Players): SavedGame {
  const given = line.moves.length;
  return { ...newCopy(), line, opponent, side, level, weakest: null, given, tallied: null };
}

export function newAnalysis(game: Line["game"], text: string, path: number[]): SavedAnalysis {
  return { ...newCopy(), game, text, path };
}

function newCopy(): Copy {
  return { id: newId(), edits: {}, time: Date.now() };
}

/** Whether the person has done anything in the game. Only such games are kept and listed. */
export function isBegun(saved: SavedGame): boolean {
  const { line, opponent, side } = saved;
  const computersFirst = opponent === "computer" ? side : 0;
  return !isWhole(saved) || line.moves.length > computersFirst || isInMidMove(line);
}

/** Whether all of it was played here, from the usual start. */
export function isWhole({ line, given }: SavedGame): boolean {
  return line.start === null && given === 0;
}

export function isInMidMove({ soFar }: Line): boolean {
  return soFar !== null && !USUAL_SETUPS.includes(soFar);
}

interface Standing {
  outcome: Game["outcome"];
  mover: Player;
  winner: Player | null;
}

const standings = new WeakMap<Line, Standing>();

/** How a line stands after its last move. Each line is played through only once. */
export function standingOf(line: Line): Standing {
  let standing = standings.get(line);
  if (!standing) {
    const { outcome, sideToMove } = gameOf(line);
    const winner = outcome?.winner ? playerOf(outcome.winner) : null;
    standing = { outcome, mover: playerOf(sideToMove), winner };
    standings.set(line, standing);
  }
  return standing;
}

export function isFinished({ line }: SavedGame): boolean {
  return standingOf(line).outcome !== null;
}

function playerOf(side: string): Player {
  return side === "red" || side === "gold" ? 0 : 1;
}

function isLegal(line: Line): boolean {
  try {
    standingOf(line);
    return true;
  } catch {
    return false;
  }
}
