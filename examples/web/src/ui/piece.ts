import type { Piece } from "../rules";
import type { Text } from "../text";
import { make } from "./dom";

/** The same animals as in the Python package's pictures. */
const FOLDER = "../../../../python/trapline/_drawing/pieces";
const ART = import.meta.glob<string>("../../../../python/trapline/_drawing/pieces/*.svg", {
  eager: true,
  import: "default",
  query: "?url",
});

function animal({ role }: Piece): HTMLElement {
  return make("img", { src: ART[`${FOLDER}/${role}.svg`] ?? "", alt: "", draggable: "false" });
}

export function drawPiece(piece: Piece, text: Text): HTMLElement {
  return make(
    "span",
    { class: `piece ${piece.side}${piece.frozen ? " frozen" : ""}`, "data-role": piece.role },
    animal(piece),
    make("span", { class: "name" }, text.name(piece.role)),
    make("span", { class: "rank" }, String(piece.rank)),
    ...(piece.frozen ? [make("span", { class: "ice" })] : []),
  );
}

/** A piece that is not there: one that a hint would place, or that a trap has just taken. */
export function drawGhost(piece: Piece, kind: "hinted" | "trapped"): HTMLElement {
  return make("span", { class: `ghost ${kind} ${piece.side}` }, animal(piece));
}
