/** Reads and writes files of games. */

import { type Reply, view } from "../channel.js";
import { checkOptions, errorOf, ParseError, type TraplineError } from "../errors.js";
import { Game } from "../game.js";
import { call, native } from "../native.js";
import type { Rules } from "../rules.js";
import { type Fields, type Format, GameRecord } from "./record.js";

/** How {@link readGames} reads. */
export interface ReadOptions {
  /** The rules of the games that name none. */
  rules?: string | Rules;
  /** For bytes that are not UTF-8, a name such as `big5`. A byte-order mark still decides. */
  encoding?: string;
  /** Whether to read a game whose result contradicts its board. It gets the board's result. */
  trustBoard?: boolean;
  /** How many games to read at most, wrong ones included. */
  limit?: number;
  /** Hears of each wrong game, which is skipped, and of a file that breaks off. Else it is thrown. */
  onError?: (error: TraplineError) => void;
}

/**
 * The games in a file's text or bytes, each checked move by move.
 *
 * It finds the game and the format itself: JSON Lines, records in the shape of PGN, lists of moves,
 * positions, or tables such as the arimaa.com archive. Bytes may be packed by gzip.
 *
 * @example
 * const [record] = readGames("1. g3g4 a7a6 (1... g7g6) *");
 * @throws {TraplineError} A game is wrong, or the file holds none.
 */
export function readGames(
  source: string | Uint8Array | ArrayBuffer,
  options: ReadOptions = {},
): GameRecord[] {
  checkOptions(options, ["rules", "encoding", "trustBoard", "limit", "onError"]);
  const { rules, encoding, trustBoard = false, limit, onError } = options;
  const read = { rules: rules?.toString(), trustBoard, limit, goesOn: onError !== undefined };
  const records = [];
  for (const found of call<Reply<Fields>[]>({ read }, utf8(source, encoding))) {
    if ("Ok" in found) records.push(GameRecord.ofFields(found.Ok));
    else onError?.(errorOf(found.Err) as TraplineError);
  }
  return records;
}

/**
 * The text of a file that holds these records or games.
 *
 * @throws {TraplineError} A record could not be read back.
 */
export function writeGames(records: Iterable<GameRecord | Game>, format: Format = "pgn"): string {
  const recordOf = (it: GameRecord | Game) => (it instanceof Game ? new GameRecord({}, it) : it);
  return Array.from(records, (it) => recordOf(it).text(format)).join("");
}

const BYTE_ORDER_MARKS = {
  "utf-8": [0xef, 0xbb, 0xbf],
  "utf-16le": [255, 254],
  "utf-16be": [254, 255],
};

/** The module leaves other encodings to `TextDecoder`, since their tables would double its size. */
function utf8(source: string | Uint8Array | ArrayBuffer, given?: string): Uint8Array {
  if (typeof source === "string") return new TextEncoder().encode(source.replace(/^\uFEFF/, ""));
  if (typeof source?.byteLength !== "number") {
    throw new TypeError("games are read from a string, a Uint8Array or an ArrayBuffer");
  }
  const bytes = new Uint8Array(source);
  view(native, bytes.length).set(bytes);
  const plain = view(native, native.unpack());
  const [encoding = given] =
    Object.entries(BYTE_ORDER_MARKS).find(([, mark]) => mark.every((it, at) => plain[at] === it)) ??
    [];
  // The module reads UTF-8 itself, and says where a gzip is damaged.
  if (encoding === undefined || plain.length === 0) return bytes;
  const decoder = new TextDecoder(encoding, { fatal: true });
  try {
    return new TextEncoder().encode(decoder.decode(plain));
  } catch {
    throw new ParseError(
      `this is not ${encoding}: give the file's real encoding`,
      "not_in_encoding",
    );
  }
}
