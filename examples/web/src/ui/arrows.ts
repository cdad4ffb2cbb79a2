/** Arrows over the board, on which a square is one unit wide. */

const SVG = "http://www.w3.org/2000/svg";
/** How far from the middles of their squares an arrow starts and ends. */
const [TAIL_GAP, HEAD_GAP] = [0.3, 0.52];

export type Point = [x: number, y: number];

export function drawArrow(points: Point[], kind: "last" | "hint"): SVGElement {
  const toward = (from: number, to: number, distance: number): Point => {
    const [[x, y], [nextX, nextY]] = [points.at(from) ?? [0, 0], points.at(to) ?? [0, 0]];
    return [x + distance * Math.sign(nextX - x), y + distance * Math.sign(nextY - y)];
  };
  const path = [toward(0, 1, TAIL_GAP), ...points.slice(1, -1), toward(-1, -2, HEAD_GAP)];
  const line = document.createElementNS(SVG, "polyline");
  line.setAttribute("points", path.map(([x, y]) => `${x + 0.5},${y + 0.5}`).join(" "));
  line.setAttribute("class", kind);
  line.setAttribute("marker-end", `url(#${kind}-head)`);
  return line;
}
