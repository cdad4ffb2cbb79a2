/** One square: what it shows, and the same in words. */

import { type Language, type Piece, pieceName, type Terrain, translate } from "../../index.js";
import { type Text, TEXTS } from "../text/index.js";
import { picture } from "./art.js";
import { coloured, html, redraw } from "./dom.js";

export type Mark = keyof Text["marks"];

export interface SquareLook {
  readonly name: string;
  readonly terrain: Terrain;
  readonly piece: Piece | undefined;
  readonly rank: number | undefined;
  readonly marks: readonly Mark[];
  /** The pieces that the last move captured here. */
  readonly lost: readonly Piece[];
  /** Another piece that a hinted setup has here. */
  readonly hinted: Piece | undefined;
  readonly highlight: string | undefined;
  /** Whether a tap here does something, and whether the piece can be dragged. */
  readonly grip: "none" | "tap" | "drag";
}

export function showSquare(cell: HTMLElement, look: SquareLook, language: Language): void {
  redraw(cell, [look, language], () => {
    const { terrain, piece, marks, lost, hinted, highlight, grip } = look;
    const has = (mark: Mark): boolean => marks.includes(mark);
    const text = TEXTS[language];
    cell.className = `square ${terrain.kind} ${terrain.owner ?? ""}`;
    Object.assign(cell.dataset, { piece: piece?.letter ?? "", marks: marks.join(" "), grip });
    cell.ariaLabel = inWords(look, language);
    cell.ariaSelected = String(has("selected"));
    const offers = (["pushable", "pullable"] as const).filter(has).map((it) => text.offers[it]);
    const warning = (["loses_piece", "loses_game"] as const).find(has);
    const isCovered = piece !== undefined || lost.length > 0;
    return [
      highlight && coloured(html("span", { class: "highlight" }), highlight),
      terrain.kind !== "land" && picture(terrain.kind, "terrain"),
      terrain.owner && !isCovered && html("span", { class: "name" }, text.terrain[terrain.kind]),
      piece && drawPiece(piece, language, look),
      lost.length > 0 && html("span", { class: "lost" }, ...lost.map((it) => drawToken(it, true))),
      hinted && html("span", { class: "hinted" }, drawToken(hinted)),
      offers.length > 0 && html("span", { class: "name offer" }, offers.join("/")),
      has("swap") && picture("swap", "badge swap"),
      has("capture") && picture("ring"),
      has("move") && !warning && html("span", { class: "dot" }),
      warning && picture(warning, `warning ${warning}`),
    ];
  });
}

/** An animal on its side's shape, with nothing else. */
export function drawToken({ side, role }: Piece, isCrossed = false): HTMLElement {
  return html("span", { class: `token ${side}` }, picture(role), isCrossed && picture("cross"));
}

function drawPiece(piece: Piece, language: Language, { rank, marks }: SquareLook): HTMLElement {
  const state = (["frozen", "weakened"] as const).find((mark) => marks.includes(mark));
  return html(
    "span",
    { class: `piece ${piece.side} ${state ?? ""}` },
    drawToken(piece),
    html("span", { class: "name" }, translate(piece.role, language)),
    html("span", { class: "rank" }, String(rank)),
    state && picture(state, "badge"),
  );
}

function inWords(look: SquareLook, language: Language): string {
  const { name, terrain, piece, rank, marks, lost, hinted } = look;
  const text = TEXTS[language];
  const owner = terrain.owner ? translate(terrain.owner, language) + text.space : "";
  const words = [
    name,
    piece ? pieceName(piece, language) : text.empty,
    rank && text.rank(rank),
    owner + text.terrain[terrain.kind],
    ...marks.map((mark) => text.marks[mark]),
    ...lost.map((it) => text.lost(pieceName(it, language))),
    hinted && text.hinted(translate(hinted.role, language)),
  ];
  return words.filter(Boolean).join(text.comma);
}
