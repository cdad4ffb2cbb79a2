/** What is kept, in the browser and in a file, and the checks that it passes to come back in. */

import { GAMES, type GameName, type Level, LEVELS, type Line, type Player, view } from "./rules";

export const VERSION = 1;
export const LANGUAGES = ["en", "zh"] as const;

const MAX_MOVES = 100_000;
const MAX_TEXT = 500;
/** The last time that a `Date` can hold. */
const MAX_TIME = 8.64e15;

export type Language = (typeof LANGUAGES)[number];

export interface SavedGame {
  id: string;
  line: Line;
  opponent: "computer" | "person";
  level: Level;
  /** The person's, against the computer. */
  side: Player;
  /** Of the last change, in milliseconds since 1970. */
  time: number;
}

/** One browser's results in one game. Kept apart, they merge without counting a game twice. */
export interface Tally {
  device: string;
  game: GameName;
  played: number;
  wins: number;
  losses: number;
  draws: number;
}

export interface Settings {
  device: string;
  game: GameName;
  /** With none, the browser's. */
  language: Language | null;
}

export class LaterVersion extends Error {}

export function newId(): string {
  const words = crypto.getRandomValues(new Uint32Array(2));
  return Array.from(words, (word) => word.toString(16).padStart(8, "0")).join("");
}

/** The fields of a stored item or a file, if this page knows its version. */
export function readVersioned(json: string): Record<string, unknown> {
  const all = fields("data", JSON.parse(json));
  if (count("version", all.version) > VERSION) throw new LaterVersion();
  oneOf("version", all.version, [VERSION]);
  return all;
}

/** Every move is played, so an illegal one is an error too. */
export function readGame(value: unknown): SavedGame {
  const saved = fields("game", value);
  const given = fields("line", saved.line);
  const line: Line = {
    game: oneOf("game", given.game, GAMES),
    rules: text("rules", given.rules),
    moves: list("moves", given.moves, MAX_MOVES).map((move) => text("move", move)),
    soFar: given.soFar === null ? null : text("soFar", given.soFar),
  };
  view(line);
  return {
    id: text("id", saved.id),
    line,
    opponent: oneOf("opponent", saved.opponent, ["computer", "person"] as const),
    level: oneOf("level", saved.level, LEVELS),
    side: oneOf("side", saved.side, [0, 1] as const),
    time: count("time", saved.time, MAX_TIME),
  };
}

export function readFinishedGame(value: unknown): SavedGame {
  const saved = readGame(value);
  if (!view(saved.line).ending) throw new Error("a finished game has not ended");
  return saved;
}

export function readTally(value: unknown): Tally {
  const tally = fields("result", value);
  return {
    device: text("device", tally.device),
    game: oneOf("game", tally.game, GAMES),
    played: count("played", tally.played),
    wins: count("wins", tally.wins),
    losses: count("losses", tally.losses),
    draws: count("draws", tally.draws),
  };
}

export function readSettings(value: unknown): Settings {
  const settings = fields("settings", value);
  return {
    device: text("device", settings.device),
    game: oneOf("game", settings.game, GAMES),
    language: oneOf("language", settings.language, [...LANGUAGES, null]),
  };
}

export function list(name: string, value: unknown, most = 1000): unknown[] {
  if (Array.isArray(value) && value.length <= most) return value;
  throw new Error(`"${name}" must be a list of up to ${most}`);
}

function fields(name: string, value: unknown): Record<string, unknown> {
  if (typeof value === "object" && value !== null) return value as Record<string, unknown>;
  throw new Error(`"${name}" must be an object`);
}

function text(name: string, value: unknown): string {
  if (typeof value === "string" && value.length <= MAX_TEXT) return value;
  throw new Error(`"${name}" must be text of up to ${MAX_TEXT} characters`);
}

function count(name: string, value: unknown, most = 2 ** 32): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= 0 && value <= most) {
    return value;
  }
  throw new Error(`"${name}" must be a whole number from 0 to ${most}`);
}

function oneOf<T>(name: string, value: unknown, allowed: readonly T[]): T {
  if (allowed.includes(value as T)) return value as T;
  throw new Error(`"${name}" must be one of ${JSON.stringify(allowed)}`);
}
