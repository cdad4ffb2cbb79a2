/** Reads what was pasted or chosen, and says what went wrong in the page's language. */

import {
  type GameRecord,
  IllegalMoveError,
  InvalidPositionError,
  readGames,
  TraplineError,
} from "trapline";

import { text as shellText } from "../shell/text";
import { text } from "./text";

/** A month of the arimaa.com archive is a few megabytes. */
export const MAX_MEGABYTES = 50;

export interface Request {
  source: string | File;
  /** An empty text leaves each to the reader. */
  encoding: string;
  rules: string;
  trustBoard: boolean;
  /** The page stands still while it reads, so a long file is read whole only on request. */
  limit: number | undefined;
}

export interface Reading {
  records: GameRecord[];
  /** Of single games, or of the whole file. */
  errors: unknown[];
  mayHaveMore: boolean;
}

export async function read({
  source,
  encoding,
  rules,
  trustBoard,
  limit,
}: Request): Promise<Reading> {
  const errors: unknown[] = [];
  try {
    if (source instanceof File && source.size > MAX_MEGABYTES * 2 ** 20) {
      throw new TraplineError(`the limit is ${MAX_MEGABYTES} MB`, "too_large");
    }
    const records = await readGames(source instanceof File ? await source.arrayBuffer() : source, {
      encoding: encoding || undefined,
      rules: rules || undefined,
      trustBoard,
      limit,
      onError: (error) => errors.push(error),
    });
    return { records, errors, mayHaveMore: records.length + errors.length === limit };
  } catch (error) {
    return { records: [], errors: [...errors, error], mayHaveMore: false };
  }
}

export function hasReason(errors: unknown[], ...reasons: string[]): boolean {
  return errors.some((error) => error instanceof TraplineError && reasons.includes(error.reason));
}

/** The library's own message is in English. It is added where it says more than the cause does. */
export function explain(error: unknown): { said: string; detail?: string } {
  if (error instanceof DOMException) return { said: text().unreadable };
  if (!(error instanceof TraplineError)) return { said: shellText().loadFailed };
  const { reason, line, game, message } = error;
  const place = game && line ? text().place(game, line) : "";
  const plain = (text().causes as Record<string, string | undefined>)[reason];
  if (plain) return { said: place + plain, detail: reason === "too_large" ? message : undefined };
  const cause =
    error instanceof IllegalMoveError
      ? text().illegalMove
      : error instanceof InvalidPositionError
        ? text().invalidPosition
        : text().notUnderstood;
  return { said: place + cause, detail: message };
}
