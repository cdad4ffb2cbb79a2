import { Game, type Language, languageOf, LAYOUTS, type Side } from "../index.js";
import { Controller } from "./controller.js";
import { Editor, ERASER } from "./editor.js";
import { Film } from "./film.js";
import { arrowsOfHint, arrowsOfPushers, arrowsOfScene, type Decor, squareLooks } from "./marks.js";
import { stepsOf } from "./notation.js";
import { type Scene, sceneOf, scenesOfLastMove, stillLife } from "./scene.js";
import { newsOf, statusOf } from "./speech.js";
import { TEXTS } from "./text/index.js";
import type { Arrow, BoardEvents, Refusal, Target } from "./types.js";
import { View } from "./view/index.js";
import type { Gestures } from "./view/input.js";

/** The properties that a page may have set before the element was defined, in a working order. */
const PROPERTIES = [
  ...["movable", "flipped", "bare", "autoEnd", "crop", "game", "draft", "editing", "placement"],
  ...["selected", "hint", "arrows", "highlights"],
];

/* eslint-disable @typescript-eslint/no-unsafe-declaration-merging -- This only types the events. */
export interface TraplineBoard {
  addEventListener<K extends keyof (BoardEvents & HTMLElementEventMap)>(
    type: K,
    listener: (this: TraplineBoard, event: (BoardEvents & HTMLElementEventMap)[K]) => unknown,
    options?: boolean | AddEventListenerOptions,
  ): void;
  addEventListener(...given: Parameters<HTMLElement["addEventListener"]>): void;
}

/**
 * `<trapline-board>` draws a game, and plays a person's moves on it.
 *
 * @example
 * const board = document.querySelector("trapline-board");
 * board.game = new Game("jungle");
 * board.addEventListener("move", ({ detail }) => console.log(detail.move));
 */
export class TraplineBoard extends HTMLElement {
  static readonly observedAttributes = ["movable", "flipped", "bare", "editing", "crop", "lang"];

  readonly #view = new View(
    this.attachShadow({ mode: "open" }),
    this.#gestures(),
    () => this.stepBack(),
    () => this.endTurn(),
  );
  #controller: Controller | null = null;
  #editor: Editor | null = null;
  #film: Film | null = null;
  #hint: string | null = null;
  #arrows: readonly Arrow[] = [];
  #highlights: Readonly<Record<string, string>> = {};
  /** The last refusal, and the state of the game in which it stays under the board. */
  #refusal: { message: string; key: string } | null = null;
  /** The state that a screen reader was last told of. */
  #told: { scene: Scene; key: string } | null = null;
  #isStale = false;

  /** The game that the board draws and plays on. Call {@link update} after you change it. */
  get game(): Game | null {
    return this.#controller?.draft.game ?? null;
  }

  set game(game: Game | null) {
    if (game && !(game instanceof Game)) throw new TypeError("the board's game must be a Game");
    if (game?.name !== this.game?.name) [this.#controller, this.#editor] = [null, null];
    if (game && this.#controller) this.#controller.draft.game = game;
    else if (game) this.#controller = this.#control(game);
    this.update();
  }

  /** Whose pieces the person may move. */
  get movable(): Side | "both" | "none" {
    return (this.getAttribute("movable") ?? "both") as Side | "both" | "none";
  }

  set movable(movable: Side | "both" | "none") {
    this.setAttribute("movable", movable ?? "both");
  }

  /** Whether the second player's side is at the bottom. */
  get flipped(): boolean {
    return this.hasAttribute("flipped");
  }

  set flipped(isFlipped: boolean) {
    this.toggleAttribute("flipped", Boolean(isFlipped));
  }

  /** Whether the message and the buttons under the board are left out. */
  get bare(): boolean {
    return this.hasAttribute("bare");
  }

  set bare(isBare: boolean) {
    this.toggleAttribute("bare", Boolean(isBare));
  }

  /** Whether a fourth step ends the turn at once. Otherwise it can be taken back. */
  get autoEnd(): boolean {
    return this.hasAttribute("auto-end");
  }

  set autoEnd(endsAtOnce: boolean) {
    this.toggleAttribute("auto-end", Boolean(endsAtOnce));
  }

  /** Whether taps change the {@link placement} freely, and not the game. */
  get editing(): boolean {
    return this.hasAttribute("editing");
  }

  set editing(isEditing: boolean) {
    this.toggleAttribute("editing", Boolean(isEditing));
  }

  /** Two opposite corners of the part of the board to draw, such as `b2:e5`. */
  get crop(): string | null {
    return this.getAttribute("crop");
  }

  set crop(corners: string | null) {
    if (corners) this.setAttribute("crop", corners);
    else this.removeAttribute("crop");
  }

  /** Arimaa: the steps of the turn in hand, or the setup as the person has arranged it. */
  get draft(): string | null {
    return this.#controller?.draft.text ?? null;
  }

  set draft(text: string | null) {
    if ((text ?? null) !== this.draft) this.#needed.draft.text = text;
    this.update();
  }

  /** The square of the piece that is picked up. */
  get selected(): string | null {
    return this.#controller?.picker.square ?? null;
  }

  set selected(square: string | null) {
    this.#controller?.picker.pick(square ?? null);
    this.update();
  }

  /** A move to suggest. A turn is shown as numbered arrows, and a setup as small pieces. */
  get hint(): string | null {
    return this.#hint;
  }

  set hint(move: string | null) {
    // A wrong text is refused here, where the caller can catch the error.
    stepsOf(move ?? "");
    this.#hint = move ?? null;
    this.update();
  }

  /** Arrows to draw. They take the place of the last move's. */
  get arrows(): readonly Arrow[] {
    return this.#arrows;
  }

  set arrows(arrows: readonly Arrow[]) {
    this.#arrows = [...(arrows ?? [])];
    this.update();
  }

  /** The colour of each square to tint. */
  get highlights(): Readonly<Record<string, string>> {
    return this.#highlights;
  }

  set highlights(colors: Readonly<Record<string, string>>) {
    this.#highlights = { ...colors };
    this.update();
  }

  /** The letter on each square of the editing mode. It starts as the game's pieces. */
  get placement(): Record<string, string> {
    return this.game ? this.#edited.placement : {};
  }

  set placement(letters: Readonly<Record<string, string>>) {
    this.#edited.placement = letters;
    this.update();
  }

  /** Where the picked piece may go. */
  get targets(): Target[] {
    return this.#controller?.targets ?? [];
  }

  /** What the person should do or beware of now, in words, or `null`. */
  get prompt(): string | null {
    return this.#controller?.prompt ?? null;
  }

  /** Arimaa: how many more steps the turn may have. */
  get stepsLeft(): number {
    return this.#controller?.draft.stepsLeft ?? 0;
  }

  /** Whether {@link endTurn} would play a move. */
  get canEndTurn(): boolean {
    return this.#controller?.lock === null && this.#controller.draft.canEnd;
  }

  /** Whether {@link stepBack} would take something back. */
  get canStepBack(): boolean {
    return this.#controller?.lock === null && this.#controller.draft.canStepBack;
  }

  /** Arimaa: plays the person's turn or setup and fires `move`, or else fires `refusal`. */
  endTurn(): boolean {
    return this.#needed.endTurn();
  }

  /** Arimaa: takes back one step or one swap of the move in hand, and fires `draft`. */
  stepBack(): boolean {
    return this.#needed.stepBack();
  }

  /**
   * Plays a whole move on the game at once, in place of any {@link draft}, and shows it step by
   * step. It fires no event. The promise resolves when the move has been shown.
   *
   * @throws {TraplineError} The move is illegal. Nothing has then changed.
   */
  play(move: string): Promise<void> {
    const { draft } = this.#needed;
    const { game, text } = draft;
    draft.text = null;
    try {
      game.push(move);
    } catch (error) {
      draft.text = text;
      throw error;
    }
    return this.#show(scenesOfLastMove(game));
  }

  /** Shows the game's last whole move again, step by step. */
  async replay(): Promise<void> {
    const { game } = this.#needed.draft;
    if (game.ply === 0) return;
    const copy = game.at(game.ply);
    const end = this.draft === null ? [] : [sceneOf(copy)];
    await this.#show([...scenesOfLastMove(copy), ...end]);
  }

  /** Draws the game again, as soon as the running script has finished. */
  update(): void {
    if (!this.#isStale) queueMicrotask(() => this.#isStale && this.#draw());
    this.#isStale = true;
  }

  /** @internal */
  connectedCallback(): void {
    for (const name of PROPERTIES.filter((it) => Object.hasOwn(this, it))) {
      const value: unknown = Reflect.get(this, name);
      Reflect.deleteProperty(this, name);
      Reflect.set(this, name, value);
    }
    this.update();
  }

  /** @internal */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (before === now) return;
    if (name === "editing" && now === null) this.#editor = null;
    if (name === "movable" && this.isConnected && this.#controller?.lock) this.selected = null;
    this.update();
  }

  get #needed(): Controller {
    if (!this.#controller) throw new TypeError("the board has no game: set its game first");
    return this.#controller;
  }

  get #edited(): Editor {
    const { game } = this.#needed.draft;
    const editor = this.#editor ?? new Editor(LAYOUTS[game.name], game.pieces());
    return (this.#editor = editor);
  }

  get #language(): Language {
    return languageOf(this.closest<HTMLElement>("[lang]")?.lang ?? "en") ?? "en";
  }

  #control(game: Game): Controller {
    return new Controller(game, {
      movable: () => this.movable,
      autoEnd: () => this.autoEnd,
      language: () => this.#language,
      report: (type, detail) => this.#report(type, detail),
    });
  }

  #report<K extends keyof BoardEvents>(type: K, detail: BoardEvents[K]["detail"]): void {
    const refusal = type === "refusal" ? (detail as Refusal) : null;
    this.#refusal = refusal && { message: refusal.message, key: this.#needed.draft.key };
    if (!refusal) this.#film?.stop();
    this.#draw();
    if (refusal) this.#view.say(refusal.message);
    if (refusal?.from) this.#view.grid.shake(refusal.from);
    const warns = type === "pick" && this.targets.some(({ warning }) => warning);
    if (warns && this.draft === null) this.#view.say(this.prompt ?? "");
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #edit(change: (editor: Editor) => void): void {
    const before = JSON.stringify(this.placement);
    change(this.#edited);
    const { placement } = this;
    if (JSON.stringify(placement) === before) this.#draw();
    else this.#report("edit", { placement });
  }

  #gestures(): Gestures {
    return {
      tap: ({ square, brush }) => {
        if (!this.editing) this.#needed.tap(square!);
        else this.#edit((editor) => (brush ? editor.choose(brush) : editor.tap(square!)));
      },
      lift: ({ square }) => {
        if (!this.editing) this.#needed.pick(square!);
      },
      drop: ({ square, brush }, to) => {
        this.#view.grid.dropped = to;
        if (this.editing) {
          this.#edit((editor) => (brush ? to && editor.paint(to, brush) : editor.move(square!, to)));
        } else if (to) this.#needed.drop(square!, to);
      },
      moveFocus: (square, offset) => this.#view.grid.moveFocus(square, offset),
      type: (square, key) => this.#type(square, key),
    };
  }

  #type(square: string, key: string): boolean {
    const erases = key === "Backspace" || key === "Delete";
    if (this.editing) {
      const isBrush = erases || /^[a-z]$/i.test(key);
      if (isBrush) this.#edit((editor) => editor.paint(square, erases ? ERASER : key));
      return isBrush;
    }
    if (key !== "Escape" || this.selected === null) return erases && this.stepBack();
    this.#needed.pick(null);
    return true;
  }

  #show(scenes: Scene[]): Promise<void> {
    this.#film?.stop();
    this.#film = new Film(this.#needed.draft.key);
    return this.#film.run(scenes, this.#view.grid, () => this.#draw());
  }

  #draw(): void {
    const [controller, view, language] = [this.#controller, this.#view, this.#language];
    this.#isStale = false;
    view.element.hidden = !controller;
    if (!controller) return;
    const { game, key } = controller.draft;
    if (this.#film?.key !== key) this.#film?.stop();
    if (!this.editing) this.#editor = null;

    const { scene, ...decor } = this.editing ? this.#editedScene() : this.#playedScene(controller);
    const hint = this.#film?.scene ? null : this.#hint;
    const given = this.#film?.scene ? [] : [...this.#arrows, ...arrowsOfHint(hint ?? "", this.draft)];
    const usual = [...arrowsOfScene(scene), ...arrowsOfPushers(decor.marks)];
    view.element.lang = language;
    view.grid.show({
      game: game.name,
      language,
      flipped: this.flipped,
      crop: this.crop,
      pieces: scene.pieces,
      arrows: given.length > 0 ? given : usual,
      square: squareLooks(game, scene, { ...decor, hint, highlights: this.#highlights }),
    });

    view.palette.element.hidden = !this.editing;
    view.bar.element.hidden = this.editing || this.bare;
    if (this.editing) return view.palette.show(game.name, language, this.#edited.brush);
    const refusal = this.#refusal?.key === key ? this.#refusal.message : null;
    const status = controller.prompt ?? statusOf(game, language);
    const { stepsLeft, canStepBack, canEndTurn: canEnd } = this;
    const turn = game.turn && { isSetup: game.isSetup, stepsLeft, canStepBack, canEnd };
    view.bar.show({ message: refusal ?? status, turn }, TEXTS[language]);
    this.#tell(controller, status);
  }

  #editedScene(): { scene: Scene } & Pick<Decor, "marks" | "grip"> {
    const { pieces, selected } = this.#edited;
    const marks = { selected: selected ? [selected] : [] };
    return { scene: stillLife(pieces), marks, grip: (square) => (pieces[square] ? "drag" : "tap") };
  }

  #playedScene(controller: Controller): { scene: Scene } & Pick<Decor, "marks" | "grip"> {
    const { picker, lock, marks, targets, draft } = controller;
    if (this.#film?.scene) return { scene: this.#film.scene, marks: {}, grip: () => "none" };
    if (!lock) {
      const isTarget = (square: string): boolean => targets.some(({ to }) => to === square);
      const grip = (at: string) => (picker.canPick(at) ? "drag" : isTarget(at) ? "tap" : "none");
      return { scene: picker.situation.scene, marks, grip };
    }
    // The usual setup is offered only to a person who may arrange it.
    const scene = draft.game.isSetup ? sceneOf(draft.game) : picker.situation.scene;
    return { scene, marks, grip: () => "none" };
  }

  /** Tells a screen reader what has changed since it was last told. */
  #tell({ draft: { key }, picker }: Controller, status: string): void {
    const [told, { scene }] = [this.#told, picker.situation];
    this.#told = { scene, key };
    if (!told || told.key === key) return;
    const language = this.#language;
    this.#view.say([...newsOf(scene, told.scene, language), status].join(TEXTS[language].space));
  }
}
