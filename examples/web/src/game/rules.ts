/** House rules as the player sees them: a preset of their choice, and the switches changed on it. */

import { Rules, type Switches } from "trapline";

import type { GameName } from "./line";

export const PRESETS = { jungle: ["standard", "leiden"], arimaa: ["standard", "pre-2008"] };

export type Switch = keyof Switches["jungle"] | keyof Switches["arimaa"];

export function presetOf(rules: string): string {
  const [first = ""] = rules.split(",");
  return Object.values(PRESETS).flat().includes(first) ? first : "standard";
}

/** Each switch, with its value as text. */
export function switchesOf(game: GameName, rules: string): Map<Switch, string> {
  const entries = Object.entries(new Rules(game, rules).switches);
  return new Map(entries.map(([name, value]) => [name as Switch, String(value ?? "none")]));
}

/** The switches that differ from the preset, such as `chase=7-3`. */
export function changesOf(game: GameName, rules: string): string[] {
  const usual = switchesOf(game, presetOf(rules));
  return [...switchesOf(game, rules)]
    .filter(([name, value]) => usual.get(name) !== value)
    .map((change) => change.join("="));
}

export function withSwitch(game: GameName, rules: string, name: Switch, value: string): string {
  return [presetOf(rules), ...changesOf(game, `${rules},${name}=${value}`)].join();
}
