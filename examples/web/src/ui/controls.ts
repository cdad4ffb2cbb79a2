/** The buttons under the board: those for play, or those for a replay. */

import type { App } from "../app";
import { byId, setText } from "./dom";

interface Control {
  press: () => void;
  isOn?: () => boolean;
  isShown?: () => boolean;
  label?: () => string;
}

/** Returns what keeps them up to date. */
export function wireControls(app: App): () => void {
  const go = (to: (ply: number) => number): Control => ({
    press: () => app.replay?.goTo(to(app.replay.ply)),
    isOn: () => {
      const { ply = 0, length = 0 } = app.replay ?? {};
      return Math.max(0, Math.min(to(ply), length)) !== ply;
    },
  });
  const hasEnded = (): boolean => app.view.ending !== null;
  const hasTurns = (): boolean => app.view.turn !== null && !hasEnded();
  const controls: Record<string, Control> = {
    "step-back": {
      press: () => app.session.play("stepBack"),
      isOn: () => app.takesMoves && app.session.hasSteps,
      isShown: hasTurns,
    },
    "end-turn": {
      press: () => app.session.play("end"),
      isOn: () => app.takesMoves && app.view.turn?.canEnd === true,
      isShown: hasTurns,
      label: () => (app.view.turn?.isSetup ? app.text.ready : app.text.endTurn),
    },
    undo: { press: () => app.session.undo(), isOn: () => app.session.canUndo },
    hint: { press: () => app.session.askForHint(), isOn: () => app.takesMoves },
    replay: { press: () => app.openReplay(app.saved), isShown: hasEnded },
    "new-game": { press: () => app.startNew() },
    first: go(() => 0),
    previous: go((ply) => ply - 1),
    auto: {
      press: () => app.replay?.playOrPause(),
      label: () => (app.replay?.isPlaying ? app.text.pause : app.text.play),
    },
    next: go((ply) => ply + 1),
    last: go(() => Infinity),
    leave: { press: () => app.closeReplay() },
  };
  for (const [id, { press }] of Object.entries(controls)) byId(id).addEventListener("click", press);

  let wasReplaying = false;
  return () => {
    const focused = document.activeElement;
    const isReplaying = app.replay !== null;
    byId("playing").hidden = isReplaying;
    byId("replaying").hidden = !isReplaying;
    for (const [id, { isOn, isShown, label }] of Object.entries(controls)) {
      const element = byId(id, HTMLButtonElement);
      element.disabled = isOn?.() === false;
      element.hidden = isShown?.() === false;
      if (label) setText(element, label());
    }
    // Focus would be lost with a button that has gone, or has been turned off.
    const isLost = focused?.matches(".controls :is(:disabled, [hidden]), .controls[hidden] *");
    if (isLost || (isReplaying && !wasReplaying)) {
      const next = isReplaying ? "#auto" : "#board [tabindex='0']";
      document.querySelector<HTMLElement>(next)?.focus({ preventScroll: true });
    }
    wasReplaying = isReplaying;
  };
}
