import { Game, type Language, languageOf, LAYOUTS, type Side } from "../index.js";
import { Controller } from "./controller.js";
import { Editor, ERASER } from "./editor.js";
import { SQUARE, stepsOf } from "./notation.js";
import { Painter } from "./painter.js";
import { type Scene, sceneOf, scenesOfLastMove } from "./scene.js";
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
  readonly #painter = new Painter(this.#view, this);
  #controller: Controller | null = null;
  #editor: Editor | null = null;
  #hint: string | null = null;
  #arrows: readonly Arrow[] = [];
  #highlights: Readonly<Record<string, string>> = {};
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
    const given = [...(arrows ?? [])];
    if (!given.every(({ from, to }) => SQUARE.test(from) && SQUARE.test(to))) {
      throw new RangeError('an arrow needs two squares, as in { from: "g3", to: "g4" }');
    }
    this.#arrows = given;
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
    this.#editor = Object.assign(this.#edited, { placement: letters });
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
    return this.#controller?.canEnd ?? false;
  }

  /** Whether {@link stepBack} would take something back. */
  get canStepBack(): boolean {
    return this.#controller?.canStepBack ?? false;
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
    return this.#editor ?? new Editor(LAYOUTS[game.name], game.pieces());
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
    if (type === "refusal") this.#painter.refuse(detail as Refusal, this.#needed.draft.key);
    else this.#painter.catchUp();
    this.#draw();
    this.dispatchEvent(new CustomEvent(type, { detail, bubbles: true, composed: true }));
  }

  #edit(change: (editor: Editor) => void): void {
    const before = JSON.stringify(this.placement);
    change((this.#editor = this.#edited));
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
          this.#edit((editor) =>
            brush ? to && editor.paint(to, brush) : editor.move(square!, to),
          );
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
    return this.#painter.roll(scenes, this.#needed.draft.key, () => this.#draw());
  }

  #draw(): void {
    const controller = this.#controller;
    this.#isStale = false;
    this.#view.element.hidden = !controller;
    this.#editor = controller && this.editing ? this.#edited : null;
    if (controller) this.#painter.draw(controller, this.#editor, this.#language);
  }
}
