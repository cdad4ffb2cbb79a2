/** Arrows over the board, in a drawing in which a square is 100 units wide. */

import type { Arrow } from "../types.js";
import { coloured, svg } from "./dom.js";
import type { Geometry } from "./geometry.js";

/** An arrow keeps clear of the middles of its squares, so that the animals stay in view. */
const [TAIL_GAP, HEAD_GAP] = [16, 18];
/** The distance between arrows that join the same two squares. */
const LANE = 36;

export function drawArrows(arrows: readonly Arrow[], geometry: Geometry): SVGElement[] {
  const pairOf = ({ from, to }: Arrow): string => [from, to].sort().join();
  const pairs = arrows.map(pairOf);
  return arrows.map((arrow, index) => {
    const alike = pairs.flatMap((pair, at) => (pair === pairs[index] ? [at] : []));
    const lane =
      (alike.indexOf(index) - (alike.length - 1) / 2) * Math.min(LANE, 90 / alike.length);
    return drawArrow(arrow, arrow.from < arrow.to ? lane : -lane, geometry);
  });
}

function drawArrow(
  { from, to, color, label }: Arrow,
  lane: number,
  geometry: Geometry,
): SVGElement {
  const [[x, y], [toX, toY]] = [geometry.pointOf(from), geometry.pointOf(to)];
  const angle = (Math.atan2(toY - y, toX - x) * 180) / Math.PI;
  const tip = 100 * Math.hypot(toX - x, toY - y) - HEAD_GAP;
  const neck = tip - 24;
  const outline = `M${TAIL_GAP + 4}-5H${neck}V-15L${tip} 0 ${neck} 15V5H${TAIL_GAP + 4}z`;
  const number =
    label &&
    svg(
      "g",
      { transform: `translate(${TAIL_GAP + 18}) rotate(${-angle})` },
      svg("circle", { r: 17 }),
      svg("text", { y: 9.5 }, label),
    );
  const transform = `translate(${100 * x + 50} ${100 * y + 50}) rotate(${angle}) translate(0 ${lane})`;
  const shapes = [svg("path", { d: outline }), number];
  return coloured(svg("g", { transform, "data-arrow": from + to }, ...shapes), color ?? "green");
}
