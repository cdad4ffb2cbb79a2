/** Decides what the view shows and says, from the game and the element's properties. */

import type { Language } from "../index.js";
import type { Controller } from "./controller.js";
import type { Editor } from "./editor.js";
import { Film } from "./film.js";
import { arrowsOfHint, arrowsOfPushers, arrowsOfScene, type Layers, squareLooks } from "./marks.js";
import { type Scene, sceneOf, stillLife } from "./scene.js";
import { newsOf, statusOf } from "./speech.js";
import { TEXTS } from "./text/index.js";
import type { Arrow, Refusal } from "./types.js";
import type { View } from "./view/index.js";

/** The element's properties that bear on its look. */
interface Settings {
  readonly flipped: boolean;
  readonly bare: boolean;
  readonly crop: string | null;
  readonly hint: string | null;
  readonly arrows: readonly Arrow[];
  readonly highlights: Readonly<Record<string, string>>;
}

export class Painter {
  private film: Film | null = null;
  /** The last refusal, and the state of the game in which it stays under the board. */
  private refusal: { message: string; key: string } | null = null;
  /** The state that a screen reader was last told of. */
  private told: { scene: Scene; key: string; status: string } | null = null;

  constructor(
    private readonly view: View,
    private readonly settings: Settings,
  ) {}

  /** Shows scenes one after another, and then the game, whose state is `key`. */
  roll(scenes: readonly Scene[], key: string, draw: () => void): Promise<void> {
    this.film?.stop();
    this.film = new Film(key);
    return this.film.run(scenes, this.view.grid, draw);
  }

  /** The person has done something, and must see the board as it is. */
  catchUp(): void {
    this.film?.stop();
    this.refusal = null;
  }

  refuse({ message, from }: Refusal, key: string): void {
    this.refusal = { message, key };
    this.view.say(message);
    if (from) this.view.grid.shake(from);
  }

  draw(controller: Controller, editor: Editor | null, language: Language): void {
    const { view, settings } = this;
    const { game, key, text } = controller.draft;
    if (this.film?.key !== key) this.film?.stop();
    const rolling = this.film?.scene;
    const layers = editor ? edited(editor) : rolling ? still(rolling) : played(controller);
    const hint = (!rolling && settings.hint) || "";
    const given = rolling ? [] : [...settings.arrows, ...arrowsOfHint(hint, text)];
    const usual = [...arrowsOfScene(layers.scene), ...arrowsOfPushers(layers.marks)];
    view.element.lang = language;
    view.grid.show({
      game: game.name,
      language,
      flipped: settings.flipped,
      crop: settings.crop,
      pieces: layers.scene.pieces,
      arrows: given.length > 0 ? given : usual,
      square: squareLooks(game, layers, hint, settings.highlights),
    });
    view.palette.element.hidden = !editor;
    view.bar.element.hidden = editor !== null || settings.bare;
    if (editor) view.palette.show(game.name, language, editor.brush);
    else this.comment(controller, language);
  }

  /** Fills the bar, and tells a screen reader what has changed since it was last told. */
  private comment(controller: Controller, language: Language): void {
    const { draft, picker, prompt, canEnd, canStepBack } = controller;
    const { game, key, stepsLeft } = draft;
    const status = prompt ?? statusOf(game, language);
    const message = this.refusal?.key === key ? this.refusal.message : status;
    const turn = game.turn && { isSetup: game.isSetup, stepsLeft, canStepBack, canEnd };
    this.view.bar.show({ message, turn }, TEXTS[language]);

    const [told, { scene }] = [this.told, picker.situation];
    this.told = { scene, key, status };
    if (!told) return;
    if (told.key !== key) {
      this.view.say([...newsOf(scene, told.scene, language), status].join(TEXTS[language].space));
    } else if (prompt && prompt !== told.status) this.view.say(prompt);
  }
}

function still(scene: Scene): Layers {
  return { scene, marks: {}, grip: () => "none" };
}

function edited({ pieces, selected }: Editor): Layers {
  const marks = { selected: selected ? [selected] : [] };
  return { scene: stillLife(pieces), marks, grip: (square) => (pieces[square] ? "drag" : "tap") };
}

function played({ picker, lock, marks, targets, draft: { game } }: Controller): Layers {
  const { scene, side } = picker.situation;
  // The usual setup is offered only to a person who may arrange it.
  if (lock) return { ...still(game.isSetup ? sceneOf(game) : scene), marks };
  const grip: Layers["grip"] = (square) => {
    // A piece that cannot move can be dragged too, so that its drop is told why not.
    if (picker.canPick(square) || scene.pieces[square]?.side === side) return "drag";
    return targets.some(({ to }) => to === square) ? "tap" : "none";
  };
  return { scene, marks, grip };
}
