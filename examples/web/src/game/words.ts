/** The words about games that several screens use. */

import { LAYOUTS, type Outcome, type Role, type Side, translate } from "trapline";

import { language } from "../shell/language";
import type { GameName } from "./line";
import { changesOf, presetOf } from "./rules";
import { words } from "./text";

export { words };

/** A side or an animal, with a capital in English. */
export function nameOf(word: Side | Role): string {
  const name = translate(word, language.value);
  return name.charAt(0).toUpperCase() + name.slice(1);
}

/** Who won, and why. `you` is the person's side in a game against the computer. */
export function describeEnding({ winner, reason }: Outcome, game: GameName, you?: Side): string {
  const { endings, reasons, colon } = words();
  if (!winner) {
    return (
      endings.draw + colon + (reason === "elimination" ? endings.emptied : reasons[reason](""))
    );
  }
  const [first, second] = LAYOUTS[game].sides;
  const loser = nameOf(winner === first ? second : first);
  const result = !you ? endings.wins(nameOf(winner)) : winner === you ? endings.won : endings.lost;
  const hasNoRabbit = game === "arimaa" && reason === "elimination";
  return result + colon + (hasNoRabbit ? endings.noRabbit(loser) : reasons[reason](loser));
}

/** Such as "Standard +2". */
export function rulesName(game: GameName, rules: string): string {
  const { length } = changesOf(game, rules);
  return valueName(presetOf(rules)) + (length ? ` +${length}` : "");
}

/** A preset, or a value of the switch with this name. */
export function valueName(value: string, name = ""): string {
  const values: Record<string, string> = words().values;
  return values[`${name}=${value}`] ?? values[value] ?? value;
}
