/** The board's words, in each language of the package. */

import { type Game, type Language, languageOf, pieceName } from "../../index.js";
import { en, type Subject } from "./en.js";
import { zhHans } from "./zh-hans.js";
import { zhHant } from "./zh-hant.js";

export type Text = typeof en;

export const TEXTS: Record<Language, Text> = { en, "zh-Hans": zhHans, "zh-Hant": zhHant };

/**
 * An error of the rules as a sentence for a player.
 *
 * @param game The game that refused the move.
 * @param language A tag such as `en` or `zh-TW`. A language that is not spoken gives English.
 *
 * @example
 * explain(game.whyNot("c3", "c4"), game); // "Only a rat can enter the river."
 */
export function explain(
  { reason, square }: { readonly reason: string; readonly square: string | null },
  game: Game,
  language = "en",
): string {
  const spoken = languageOf(language) ?? "en";
  const text = TEXTS[spoken];
  const sentences: Record<string, (subject: Subject) => string> = text.refusals;
  const found = square && game.pieceAt(square);
  const piece = found ? pieceName(found, spoken) : text.somePiece;
  return sentences[reason]?.({ game: game.name, square: square ?? "", piece }) ?? text.forbidden;
}
