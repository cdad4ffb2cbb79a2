/** The errors. A call that throws one has changed nothing. */

import type { Reply } from "./channel.js";

/** The base of every error that trapline throws about its input. */
export class TraplineError extends Error {
  override name = "TraplineError";
  /** The cause for programs to match on, such as `frozen` or `own_den`. */
  readonly reason: string;
  /** The square at fault, if there is one. */
  readonly square: string | null;
  /** For a record: the line of its file, from 1. */
  declare readonly line?: number;
  /** For a record: its place among the games of its file, from 1. */
  declare readonly game?: number;
  /** For a record: the move, tag or other text at fault. */
  declare readonly text?: string;

  constructor(message: string, reason: string, square: string | null = null) {
    super(message);
    this.reason = reason;
    this.square = square;
  }
}

/** Text or a file is not in the expected form. */
export class ParseError extends TraplineError {
  override name = "ParseError";
}

/** A placement is one that the rules do not allow. */
export class InvalidPositionError extends TraplineError {
  override name = "InvalidPositionError";
}

/** A move or a step is one that the rules do not allow. */
export class IllegalMoveError extends TraplineError {
  override name = "IllegalMoveError";
}

/**
 * An error as a module reports it.
 * @internal
 */
export interface Failure {
  kind: keyof typeof KINDS | "type";
  message: string;
  reason: string;
  square: string | null;
  place: { line?: number; game?: number; text?: string } | null;
}

const KINDS = {
  other: TraplineError,
  parse: ParseError,
  position: InvalidPositionError,
  move: IllegalMoveError,
};

/** @internal */
export function errorOf({ kind, message, reason, square, place }: Failure): Error {
  if (kind === "type") return new TypeError(message);
  return Object.assign(new KINDS[kind](message, reason, square), place);
}

/** @internal */
export function unwrap<T>(reply: Reply<T>): T {
  if ("Err" in reply) throw errorOf(reply.Err);
  return reply.Ok;
}

/**
 * Refuses the options that a call does not know, since to ignore one would give a wrong answer.
 * @internal
 */
export function checkOptions(options: object, known: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new TypeError(`the options must be an object, with any of ${known.join(", ")}`);
  }
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    throw new TypeError(`unknown option "${unknown}": expected ${known.join(", ")}`);
  }
}
