/** Reads and writes files of games. */

import type { Reply } from "../channel.js";
import { checkOptions, errorOf, ParseError, type TraplineError } from "../errors.js";
import { Game } from "../game.js";
import type { Rules } from "../rules.js";
import { convert, unpack } from "./module.js";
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
 * const [record] = await readGames("1. g3g4 a7a6 (1... g7g6) *");
 * @throws {TraplineError} A game is wrong, or the file holds none.
 */
export async function readGames(
  source: string | Uint8Array | ArrayBuffer,
  options: ReadOptions = {},
): Promise<GameRecord[]> {
  checkOptions(options, ["rules", "encoding", "trustBoard", "limit", "onError"]);
  const { rules, encoding, trustBoard = false, limit, onError } = options;
  const read = { rules: rules?.toString(), trustBoard, limit, goesOn: onError !== undefined };
  const records = [];
  for (const found of await convert<Reply<Fields>[]>({ read }, await utf8(source, encoding))) {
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
export async function writeGames(
  records: Iterable<GameRecord | Game>,
  format: Format = "pgn",
): Promise<string> {
  const recordOf = (it: GameRecord | Game) => (it instanceof Game ? new GameRecord({}, it) : it);
  return convert({ write: [Array.from(records, (it) => recordOf(it).fields()), format] });
}

const BYTE_ORDER_MARKS = {
  "utf-8": [0xef, 0xbb, 0xbf],
  "utf-16le": [255, 254],
  "utf-16be": [254, 255],
};

/** The module leaves other encodings to `TextDecoder`, since their tables would double its size. */
async function utf8(
  source: string | Uint8Array | ArrayBuffer,
  given?: string,
): Promise<Uint8Array> {
  if (typeof source === "string") return new TextEncoder().encode(source);
  if (typeof source?.byteLength !== "number") {
    throw new TypeError("games are read from a string, a Uint8Array or an ArrayBuffer");
  }
  const bytes = new Uint8Array(source);
  const plain = await unpack(bytes);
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
