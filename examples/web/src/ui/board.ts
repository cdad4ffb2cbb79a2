/** The board, for a finger, a mouse, a keyboard and a screen reader. */

import type { App } from "../app";
import type { Marks, View } from "../rules";
import { drawArrow, type Point } from "./arrows";
import { byId, make, redraw } from "./dom";
import { Selection } from "./selection";
import { showSquare } from "./square";

const SLIDE_MS = 160;
const KEYS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-8, 0],
  End: [8, 0],
};

export class Board {
  private readonly grid = byId("board");
  private readonly selection = new Selection();
  private readonly cells = new Map<string, HTMLElement>();
  /** The squares' names as they are seen, from the top left. */
  private rows: string[][] = [];
  private drawn: View | null = null;

  constructor(private readonly app: App) {
    this.grid.addEventListener("keydown", (event) => this.press(event));
    document.addEventListener("pointerdown", ({ target }) => {
      if (target instanceof Node && !this.grid.contains(target)) this.cancel();
    });
  }

  show(): void {
    const { view, text, saved, takesMoves, replay, session } = this.app;
    this.layOut(view, saved.opponent === "computer" && saved.side === 1);
    this.grid.setAttribute("aria-label", text.board(saved.line.game));
    this.selection.follow(view, takesMoves);
    const { targets, square: selected } = this.selection;
    const hint = replay ? null : session.hint;
    const scene = { view, text, hint, choices: takesMoves ? view.choices : [], targets, selected };
    for (const square of view.squares) {
      const cell = this.cells.get(square.name);
      if (cell) showSquare(cell, square, scene);
    }
    const arrows = (marks: Marks | null, kind: "last" | "hint"): SVGElement[] =>
      (marks?.trails ?? []).map((trail) =>
        drawArrow(
          trail.map((at) => this.pointOf(at)),
          kind,
        ),
      );
    document
      .getElementById("arrows")
      ?.replaceChildren(...arrows(view.turn && view.last, "last"), ...arrows(hint, "hint"));
    if (view !== this.drawn) this.slide(view);
    this.drawn = view;
  }

  private layOut({ files, squares }: View, isTurned: boolean): void {
    const ranks = squares.length / files;
    redraw(this.grid, [files, isTurned], () => {
      const names = squares.map(({ name }) => name);
      if (isTurned) names.reverse();
      this.rows = Array.from({ length: ranks }, (_, row) =>
        names.slice((ranks - row - 1) * files, (ranks - row) * files),
      );
      this.cells.clear();
      const labels = (texts: string[]): Node[] => texts.map((label) => make("span", {}, label));
      byId("files").replaceChildren(...labels(names.slice(0, files).map((name) => name.charAt(0))));
      byId("ranks").replaceChildren(...labels(this.rows.map((row) => row[0]?.slice(1) ?? "")));
      document.getElementById("overlay")?.setAttribute("viewBox", `0 0 ${files} ${ranks}`);
      const entry = names[files + (files >> 1)];
      return this.rows.map((row) =>
        make("div", { role: "row" }, ...row.map((name) => this.newCell(name, name === entry))),
      );
    });
  }

  /** One cell at a time is a stop for the Tab key. */
  private newCell(name: string, isTabStop: boolean): HTMLElement {
    const tabindex = isTabStop ? "0" : "-1";
    const cell = make("button", {
      type: "button",
      role: "gridcell",
      tabindex,
      "data-square": name,
    });
    cell.addEventListener("click", () => {
      const chosen = this.selection.tap(name);
      if (chosen) this.app.session.play(chosen.action);
      else this.show();
    });
    cell.addEventListener("focus", () => {
      for (const other of this.cells.values()) other.tabIndex = other === cell ? 0 : -1;
    });
    this.cells.set(name, cell);
    return cell;
  }

  private press(event: KeyboardEvent): void {
    if (event.key === "Escape") return this.cancel();
    const shift = KEYS[event.key];
    const name = event.target instanceof HTMLElement ? event.target.dataset.square : undefined;
    if (!shift || !name || event.altKey || event.metaKey) return;
    event.preventDefault();
    const [x, y] = this.pointOf(name);
    const within = <T>(items: T[], index: number): T | undefined =>
      items[Math.max(0, Math.min(index, items.length - 1))];
    this.cells.get(within(within(this.rows, y + shift[1]) ?? [], x + shift[0]) ?? name)?.focus();
  }

  private cancel(): void {
    if (this.selection.square === null) return;
    this.selection.square = null;
    this.show();
  }

  private pointOf(name: string): Point {
    const y = this.rows.findIndex((row) => row.includes(name));
    return [this.rows[y]?.indexOf(name) ?? 0, y];
  }

  /** Slides each piece that has come a step since the board was last drawn. */
  private slide(view: View): void {
    if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    const on = (shown: View | null, at: string): string => {
      const piece = shown?.squares.find(({ name }) => name === at)?.piece;
      return piece ? piece.side + piece.role : "";
    };
    for (const [from = "", to = ""] of view.last.trails.map((trail) => trail.slice(-2))) {
      if (on(this.drawn, from) !== on(view, to) || on(this.drawn, to) === on(view, to)) continue;
      const [[x, y], [toX, toY]] = [this.pointOf(from), this.pointOf(to)];
      const cell = this.cells.get(to);
      const size = cell?.offsetWidth ?? 0;
      const translate = [`${(x - toX) * size}px ${(y - toY) * size}px`, "0 0"];
      cell
        ?.querySelector(".piece")
        ?.animate({ translate }, { duration: SLIDE_MS, easing: "ease-out" });
    }
  }
}
