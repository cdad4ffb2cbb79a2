/** The opponent, level, side and house rules. A change of any but the level starts a new game. */

import type { App } from "../app";
import { LEVELS, type Switch } from "../rules";
import { byId, make, redraw, setText } from "./dom";

const PRESETS = { jungle: ["standard", "leiden"], arimaa: ["standard", "pre-2008"] };
const JUMPS = ["both", "lengthwise", "sideways", "none"];
const VALUES: Partial<Record<Switch, string[]>> = {
  lion_jumps: JUMPS,
  tiger_jumps: JUMPS,
  leopard_jumps: JUMPS,
  chase: ["none", "7-3", "17-5", "both"],
  no_capture_limit: ["20", "30", "50", "100", "200", "none"],
};

/** Returns what keeps them up to date. */
export function wireOptions(app: App): () => void {
  const choices: [id: string, isChosen: () => boolean, choose: () => void][] = [];
  for (const opponent of ["computer", "person"] as const) {
    const isChosen = (): boolean => app.session.saved.opponent === opponent;
    choices.push([opponent, isChosen, () => app.startNew({ opponent })]);
  }
  for (const level of LEVELS) {
    choices.push([
      level,
      () => app.session.saved.level === level,
      () => app.session.setLevel(level),
    ]);
  }
  for (const side of [0, 1] as const) {
    choices.push([
      `side-${side}`,
      () => app.session.saved.side === side,
      () => app.startNew({ side }),
    ]);
  }
  for (const [id, , choose] of choices) byId(id).addEventListener("change", choose);

  return () => {
    const { saved, view } = app.session;
    for (const [id, isChosen] of choices) byId(id, HTMLInputElement).checked = isChosen();
    byId("options", HTMLFieldSetElement).disabled = app.replay !== null;
    for (const id of ["level", "side"]) {
      byId(id, HTMLFieldSetElement).disabled = saved.opponent === "person";
    }
    view.sides.forEach((side, player) => {
      setText(byId(`side-${player}-label`), app.text.playAs(side, player === 0));
    });
    showHouseRules(app);
  };
}

function showHouseRules(app: App): void {
  const { text, session } = app;
  const { game, rules } = session.saved.line;
  const [preset = "", ...changes] = rules.split(",");
  const nameOf = (value: string, id = ""): string =>
    text.values[`${id}=${value}`] ?? text.values[value] ?? value;
  setText(byId("rules-name"), nameOf(preset) + (changes.length ? ` +${changes.length}` : ""));

  const menu = (
    id: string,
    value: string,
    values: string[],
    rulesWith: (value: string) => string,
  ): HTMLElement => {
    const options = [...new Set([...values, value])].map((it) =>
      make("option", { value: it }, nameOf(it, id)),
    );
    const element = make("select", { id }, ...options);
    element.value = value;
    element.addEventListener("change", () => app.startNew({ rules: rulesWith(element.value) }));
    return element;
  };
  const control = (name: Switch, value: string): HTMLElement => {
    const rulesWith = (chosen: string | boolean): string => `${rules},${name}=${chosen}`;
    if (VALUES[name]) return menu(name, value, VALUES[name], rulesWith);
    const box = make("input", { id: name, type: "checkbox" });
    box.checked = value === "true";
    box.addEventListener("change", () => app.startNew({ rules: rulesWith(box.checked) }));
    return box;
  };

  const focused = document.activeElement?.id ?? "";
  const isRedrawn = redraw(byId("switches"), [game, rules, text.tag], () => [
    make(
      "label",
      {},
      text.labels.preset,
      menu("preset", preset, PRESETS[game], (it) => it),
    ),
    ...session.view.switches.map(([name, value]) =>
      make("label", {}, text.switches[name], control(name, value)),
    ),
  ]);
  if (isRedrawn && focused) document.getElementById(focused)?.focus();
}
