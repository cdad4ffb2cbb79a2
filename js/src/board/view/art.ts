/** The pictures. The animals are the files that the Python package draws too. */

import camel from "../../../../python/trapline/_drawing/pieces/camel.svg";
import cat from "../../../../python/trapline/_drawing/pieces/cat.svg";
import dog from "../../../../python/trapline/_drawing/pieces/dog.svg";
import elephant from "../../../../python/trapline/_drawing/pieces/elephant.svg";
import horse from "../../../../python/trapline/_drawing/pieces/horse.svg";
import leopard from "../../../../python/trapline/_drawing/pieces/leopard.svg";
import lion from "../../../../python/trapline/_drawing/pieces/lion.svg";
import rabbit from "../../../../python/trapline/_drawing/pieces/rabbit.svg";
import rat from "../../../../python/trapline/_drawing/pieces/rat.svg";
import tiger from "../../../../python/trapline/_drawing/pieces/tiger.svg";
import wolf from "../../../../python/trapline/_drawing/pieces/wolf.svg";

const icon = (shapes: string): string => `<svg viewBox="-50 -50 100 100">${shapes}</svg>`;

/** Copies of a path, turned about the middle. */
const rosette = (copies: number, path: string): string =>
  Array.from(
    { length: copies },
    (_, index) => `<path transform="rotate(${(360 / copies) * index})" d="${path}"/>`,
  ).join("");

const badge = (shapes: string): string =>
  icon(`<circle r="46" fill="currentColor" stroke="#fff" stroke-width="8"/>
    <g fill="none" stroke="#fff" stroke-width="11">${shapes}</g>`);

const SIGHT = rosette(4, "M14-40A42 42 0 0 1 40-14M0-46V-32");

const PICTURES = {
  ...{ camel, cat, dog, elephant, horse, leopard, lion, rabbit, rat, tiger, wolf },

  water: icon(`<path d="M-34-14q8-9 16 0t16 0 16 0M-14 18q8-9 16 0t16 0 16 0"
    fill="none" stroke="currentColor" stroke-width="4"/>`),
  // Its corners show round a piece that stands on it.
  trap: icon(`<g fill="currentColor">${rosette(4, "M26-50h24v24z")}
    <circle r="30" opacity=".25"/>${rosette(10, "M-8-28 0-13 8-28z")}</g>
    <circle r="30" fill="none" stroke="currentColor" stroke-width="6"/>`),
  den: icon(`<path d="M-29 22V-4a29 29 0 0 1 58 0v26" fill="#221"
    stroke="currentColor" stroke-width="11" stroke-linecap="butt"/>`),

  frozen: badge(`<g stroke-width="7">${rosette(6, "M0 0V-33M-10-28 0-18 10-28")}</g>`),
  weakened: badge(`<path d="M0-24V22M-19 4 0 23 19 4"/>`),
  swap: badge(`<path d="M-22-13H22L10-25M22 13H-22L-10 25" stroke-width="9"/>`),
  cross: icon(`<g fill="none"><path d="M-34-34 34 34M34-34-34 34" stroke="#fff" stroke-width="19"/>
    <path d="M-34-34 34 34M34-34-34 34" stroke="currentColor" stroke-width="11"/></g>`),
  // A gun's sight, since a plain ring would pass for the rim of a red piece.
  ring: icon(`<g fill="none"><g stroke="#fff" stroke-width="12">${SIGHT}</g>
    <g stroke="currentColor" stroke-width="7">${SIGHT}</g></g>`),
  // The warnings differ from a capture's ring, and from each other, in shape as well as colour.
  loses_piece: icon(`<path d="M0-42 46 38H-46z" fill="currentColor" stroke="#221" stroke-width="7"/>
    <path d="M0-12V8M0 25v.1" stroke="#221" stroke-width="11"/>`),
  loses_game: icon(`<path d="M-19-45H19L45-19V19L19 45H-19L-45 19V-19z" fill="#221"
    stroke="currentColor" stroke-width="9"/>
    <path d="M-17-17 17 17M17-17-17 17" stroke="#fff" stroke-width="12"/>`),
};

const parsed = new Map<string, Element>();

export function picture(name: keyof typeof PICTURES, className: string = name): Node {
  if (!parsed.has(name)) {
    const page = new DOMParser().parseFromString(PICTURES[name], "text/html");
    parsed.set(name, page.querySelector("svg")!);
  }
  const copy = document.importNode(parsed.get(name)!, true);
  copy.setAttribute("class", className);
  return copy;
}
