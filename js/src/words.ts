/** Names and steps in English and Chinese. */

import { call } from "./native.js";
import type { Piece, Role, Side, Step } from "./types.js";

/** A language that the package speaks. */
export type Language = "en" | "zh-Hans" | "zh-Hant";

/**
 * The language of a browser's tag, such as `zh-Hant` for `zh-TW`. It is `null` if the package does
 * not speak it.
 */
export function languageOf(tag: string): Language | null {
  return call({ language: tag });
}

/**
 * The name of a side or an animal.
 *
 * @throws {ParseError} The name or the language is unknown.
 */
export function translate(name: Side | Role, language: string): string {
  return call({ translate: [name, language] });
}

/** A piece's name with its side, such as `gold camel`. */
export function pieceName({ side, role }: Piece, language = "en"): string {
  const space = languageOf(language) === "en" ? " " : "";
  return translate(side, language) + space + translate(role, language);
}

interface Sentences {
  verbs: Record<Step["kind"], string>;
  step(piece: string, verb: string, from: string, to: string): string;
  capture(piece: string, square: string): string;
}

const SENTENCES: Record<Language, Sentences> = {
  en: {
    verbs: { move: "moves", swap: "moves", push: "is pushed", pull: "is pulled" },
    step: (piece, verb, from, to) => `The ${piece} ${verb} from ${from} to ${to}.`,
    capture: (piece, square) => ` The ${piece} on ${square} is captured.`,
  },
  "zh-Hans": {
    verbs: { move: "走到", swap: "换到", push: "被推到", pull: "被拉到" },
    step: (piece, verb, from, to) => `${piece}从 ${from} ${verb} ${to}。`,
    capture: (piece, square) => `${square} 的${piece}被吃掉。`,
  },
  "zh-Hant": {
    verbs: { move: "走到", swap: "換到", push: "被推到", pull: "被拉到" },
    step: (piece, verb, from, to) => `${piece}從 ${from} ${verb} ${to}。`,
    capture: (piece, square) => `${square} 的${piece}被吃掉。`,
  },
};

/**
 * One step in words, with what it captures.
 *
 * @example
 * game.steps("rc5n Ec4n").map((step) => describeStep(step));
 * // "The silver rabbit is pushed from c5 to c6. The silver rabbit on c6 is captured.", …
 */
export function describeStep(step: Step, language = "en"): string {
  // This refuses a language that is not spoken.
  const mover = pieceName(step.piece, language);
  const say = SENTENCES[languageOf(language)!];
  const lost = step.captures.map((it) => say.capture(pieceName(it.piece, language), it.square));
  return say.step(mover, say.verbs[step.kind], step.from, step.to) + lost.join("");
}
