import "./house-rules.css";

import type { JSX } from "preact";

import type { GameName } from "../game/line";
import { presetOf, PRESETS, type Switch, switchesOf, withSwitch } from "../game/rules";
import { rulesName, valueName, words } from "../game/words";

const JUMPS = ["both", "lengthwise", "sideways", "none"];
/** The other switches are on or off. */
const VALUES: Partial<Record<Switch, string[]>> = {
  lion_jumps: JUMPS,
  tiger_jumps: JUMPS,
  leopard_jumps: JUMPS,
  chase: ["none", "7-3", "17-5", "both"],
  no_capture_limit: ["20", "30", "50", "100", "200", "none"],
};

interface Props {
  game: GameName;
  rules: string;
  /** Without it, the rules can only be read. */
  onChange?: (rules: string) => void;
}

export function HouseRules({ game, rules, onChange }: Props): JSX.Element {
  return (
    <details class="house-rules">
      <summary>
        {words().houseRules} <small id="rules-name">{rulesName(game, rules)}</small>
      </summary>
      <fieldset disabled={!onChange}>
        <label>
          {words().preset}
          <Menu id="preset" value={presetOf(rules)} values={PRESETS[game]} onChange={onChange} />
        </label>
        {[...switchesOf(game, rules)].map(([name, value]) => {
          const set = (to: string): void => onChange?.(withSwitch(game, rules, name, to));
          return (
            <label key={name}>
              {words().switches[name]}
              {VALUES[name] ? (
                <Menu id={name} value={value} values={VALUES[name]} onChange={set} />
              ) : (
                <input
                  id={name}
                  type="checkbox"
                  checked={value === "true"}
                  onChange={({ currentTarget }) => set(String(currentTarget.checked))}
                />
              )}
            </label>
          );
        })}
      </fieldset>
    </details>
  );
}

interface MenuProps {
  id: string;
  value: string;
  values: string[];
  onChange?: (value: string) => void;
}

function Menu({ id, value, values, onChange }: MenuProps): JSX.Element {
  return (
    <select id={id} value={value} onChange={({ currentTarget }) => onChange?.(currentTarget.value)}>
      {/* A record may bring a value that the menu does not offer. */}
      {[...new Set([...values, value])].map((it) => (
        <option key={it} value={it}>
          {valueName(it, id)}
        </option>
      ))}
    </select>
  );
}
