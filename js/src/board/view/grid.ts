/** The squares in their frame, with the arrows above them. */

import { type GameName, type Language, LAYOUTS, type Pieces } from "../../index.js";
import { coordinates } from "../notation.js";
import { TEXTS } from "../text/index.js";
import type { Arrow } from "../types.js";
import { drawArrows } from "./arrows.js";
import { html, redraw, svg } from "./dom.js";
import { Geometry, type Point } from "./geometry.js";
import { showSquare, type SquareLook } from "./square.js";

/** How much of a step's time its piece spends sliding. */
export const SLIDE_SHARE = 0.45;

export interface GridLook {
  readonly game: GameName;
  readonly language: Language;
  readonly flipped: boolean;
  readonly crop: string | null;
  readonly pieces: Pieces;
  readonly arrows: readonly Arrow[];
  readonly square: (name: string) => SquareLook;
}

export class Grid {
  private readonly rows = html("div", { role: "grid" });
  private readonly files = html("div", { class: "files", "aria-hidden": "true" });
  private readonly ranks = html("div", { class: "ranks", "aria-hidden": "true" });
  private readonly arrows = svg("svg", { class: "arrows", "aria-hidden": "true" });
  private readonly frame = html("div", {}, this.ranks, this.files, this.rows, this.arrows);
  readonly element = html("div", { class: "stage" }, this.frame);

  /** The pieces as last drawn. */
  pieces: Pieces = {};
  /** The square that a piece has been dragged to, and so does not slide to. */
  dropped: string | null = null;
  private readonly cells = new Map<string, HTMLElement>();
  private geometry = new Geometry(LAYOUTS.jungle, false, null);

  /** The theme's time for a step, in milliseconds. The style sheet lets the browser parse it. */
  get stepTime(): number {
    return 1000 * (parseFloat(getComputedStyle(this.frame).animationDuration) || 0);
  }

  show(look: GridLook): void {
    const { game, language, flipped, crop, arrows } = look;
    redraw(this.rows, [game, flipped, crop], () => this.layOut(look));
    this.rows.ariaLabel = TEXTS[language].board(game);
    for (const [name, cell] of this.cells) showSquare(cell, look.square(name), language);
    redraw(this.arrows, [arrows, game, flipped, crop], () => drawArrows(arrows, this.geometry));
    this.slide(look.pieces);
    [this.pieces, this.dropped] = [look.pieces, null];
  }

  moveFocus(square: string, offset: Point): void {
    this.cells.get(this.geometry.shifted(square, offset))?.focus();
  }

  /** Draws the eye to the piece that a refusal is about. */
  shake(square: string): void {
    this.animate(square, { rotate: ["0deg", "-9deg", "9deg", "-5deg", "0deg"] }, 0.7);
  }

  private layOut({ game, flipped, crop }: GridLook): HTMLElement[] {
    this.geometry = new Geometry(LAYOUTS[game], flipped, crop);
    const { rows, size } = this.geometry;
    const label = (text: string): HTMLElement => html("span", {}, text);
    this.files.replaceChildren(...rows[0]!.map((square) => label(square.charAt(0))));
    this.ranks.replaceChildren(...rows.map((row) => label(row[0]!.slice(1))));
    this.arrows.setAttribute("viewBox", `0 0 ${100 * size[0]} ${100 * size[1]}`);
    this.element.style.setProperty("--files", String(size[0]));
    this.element.style.setProperty("--ranks", String(size[1]));
    this.frame.className = `frame ${game}`;
    this.cells.clear();
    this.pieces = {};
    const entry = this.geometry.shifted(rows.at(-1)![0]!, [size[0] >> 1, -1]);
    const cells = (row: string[]): HTMLElement[] => row.map((it) => this.newCell(it, it === entry));
    return rows.map((row) => html("div", { role: "row" }, ...cells(row)));
  }

  /** One cell at a time is a stop for the Tab key. */
  private newCell(name: string, isTabStop: boolean): HTMLElement {
    const tabindex = isTabStop ? 0 : -1;
    const cell = html("button", {
      type: "button",
      role: "gridcell",
      tabindex,
      "data-square": name,
    });
    cell.addEventListener("focus", () => {
      for (const other of this.cells.values()) other.tabIndex = other === cell ? 0 : -1;
    });
    this.cells.set(name, cell);
    return cell;
  }

  /** Slides each piece that has newly arrived, from the nearest square that its like has left. */
  private slide(pieces: Pieces): void {
    const changed = (from: Pieces, to: Pieces): string[] =>
      Object.keys(from).filter((square) => from[square]!.letter !== to[square]?.letter);
    const left = new Set(changed(this.pieces, pieces));
    for (const to of changed(pieces, this.pieces)) {
      const [from] = [...left]
        .filter((square) => this.pieces[square]!.letter === pieces[to]!.letter)
        .sort((first, second) => distance(first, to) - distance(second, to));
      if (!from) continue;
      left.delete(from);
      if (to === this.dropped) continue;
      const [[x, y], [toX, toY]] = [this.geometry.pointOf(from), this.geometry.pointOf(to)];
      const translate = [`${x - toX}em ${y - toY}em`, "0 0"];
      this.animate(to, { translate, zIndex: [3, 3] }, SLIDE_SHARE);
    }
  }

  private animate(square: string, frames: PropertyIndexedKeyframes, steps: number): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const piece = this.cells.get(square)?.querySelector(".piece");
    piece?.animate(frames, { duration: steps * this.stepTime, easing: "ease-out" });
  }
}

function distance(first: string, second: string): number {
  const [[x, y], [toX, toY]] = [coordinates(first), coordinates(second)];
  return Math.abs(x - toX) + Math.abs(y - toY);
}
