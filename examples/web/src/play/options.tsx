/** The opponent, level, side and house rules. */

import type { ComponentChildren, JSX } from "preact";
import { LAYOUTS } from "trapline";

import { type GameName, LEVELS } from "../game/line";
import { nameOf, words } from "../game/words";
import type { Players, SavedGame } from "../storage";
import { Card } from "../widgets/card";
import { Choice } from "../widgets/choice";
import { HouseRules } from "../widgets/house-rules";
import { text } from "./text";

export interface Terms extends Players {
  rules: string;
}

export function termsOf({ opponent, level, side, line }: SavedGame): Terms {
  return { opponent, level, side, rules: line.rules };
}

interface Props {
  game: GameName;
  terms: Terms;
  /** Without it, the terms can only be read. */
  onChange?: (changes: Partial<Terms>) => void;
  /** Notes on the terms. */
  children?: ComponentChildren;
}

export function Options({ game, terms, onChange, children }: Props): JSX.Element {
  const isFixed = !onChange || terms.opponent === "person";
  return (
    <Card id="options">
      <Choice
        legend={text().opponent}
        options={(["computer", "person"] as const).map((value) => ({
          value,
          id: value,
          label: words().opponents[value],
        }))}
        value={terms.opponent}
        disabled={!onChange}
        onChange={(opponent) => onChange?.({ opponent })}
      />
      <Choice
        legend={text().level}
        options={LEVELS.map((value) => ({ value, id: value, label: words().levels[value] }))}
        value={terms.opponent === "computer" ? terms.level : null}
        disabled={isFixed}
        onChange={(level) => onChange?.({ level })}
      />
      <Choice
        legend={text().side}
        options={([0, 1] as const).map((value) => ({
          value,
          id: `side-${value}`,
          label: text().playAs(nameOf(LAYOUTS[game].sides[value]), value === 0),
        }))}
        value={terms.opponent === "computer" ? terms.side : null}
        disabled={isFixed}
        onChange={(side) => onChange?.({ side })}
      />
      <HouseRules
        game={game}
        rules={terms.rules}
        onChange={onChange && ((rules) => onChange({ rules }))}
      />
      {children}
    </Card>
  );
}
