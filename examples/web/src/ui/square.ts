/** One square: what it shows, and the same in words. */

import type { Choice, Marks, Piece, Square, View } from "../rules";
import type { Text } from "../text";
import { make, redraw } from "./dom";
import { drawGhost, drawPiece } from "./piece";

export interface Scene {
  view: View;
  text: Text;
  hint: Marks | null;
  /** All that may be done now, and what the selected piece may do. */
  choices: Choice[];
  targets: Choice[];
  selected: string | null;
}

export function showSquare(cell: HTMLElement, square: Square, scene: Scene): void {
  const { name, terrain, owner, piece } = square;
  const { view, text, hint } = scene;
  const { cues } = text;
  const target = scene.targets.find((choice) => choice.to === name);
  const kinds = scene.choices.filter(({ from }) => from === name).map(({ kind }) => kind);
  const offers = (["push", "pull"] as const).filter((kind) => kinds.includes(kind));
  const trapped = pieceOn(view.last.trapped, name);
  const hinted = pieceOn(hint?.placed ?? [], name);
  const isLast = isFramed(view.last, name);
  const isHint = hinted !== undefined || (hint !== null && isFramed(hint, name));
  const mark = target && (target.captures ? "ring" : target.kind === "swap" ? "swap" : "dot");
  const isSelected = scene.selected === name;

  const words = [
    name,
    piece ? text.piece(piece.side, piece.role) : cues.empty,
    piece && text.rank(piece.rank),
    piece?.frozen && cues.frozen,
    owner ? text.owned(owner, text.terrain[terrain]) : text.terrain[terrain],
    ...offers.map((kind) => cues[kind]),
    target && cues[target.kind],
    target?.captures && cues.capture,
    trapped && text.trapped(text.piece(trapped.side, trapped.role)),
    isLast && cues.last,
    isHint && cues.hint,
    hinted && text.name(hinted.role),
  ].filter(Boolean) as string[];
  cell.setAttribute("aria-label", words.join(text.comma));
  cell.setAttribute("aria-selected", String(isSelected));
  cell.className = `square ${terrain} ${owner ?? ""}`;
  cell.classList.toggle("movable", kinds.length > 0 || target !== undefined);

  redraw(cell, words, () =>
    [
      terrain === "trap" && make("span", { class: "jaws" }),
      terrain === "den" && make("span", { class: "cave" }),
      owner && !piece && make("span", { class: "place" }, text.terrain[terrain]),
      isLast && make("span", { class: "frame last" }),
      piece && drawPiece(piece, text),
      isHint && make("span", { class: "frame hint" }),
      trapped && !piece && drawGhost(trapped, "trapped"),
      hinted && hinted.role !== piece?.role && drawGhost(hinted, "hinted"),
      offers.length > 0 && make("span", { class: "offer" }, offers.map((it) => cues[it]).join("/")),
      mark && make("span", { class: mark }),
    ].filter((part) => part instanceof HTMLElement),
  );
}

function pieceOn(pieces: [string, Piece][], name: string): Piece | undefined {
  return pieces.find(([square]) => square === name)?.[1];
}

/** Where a piece started and where it ended are framed. */
function isFramed({ trails }: Marks, name: string): boolean {
  return trails.some((trail) => trail[0] === name || trail.at(-1) === name);
}
