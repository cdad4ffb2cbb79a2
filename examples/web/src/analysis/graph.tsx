import type { JSX, TargetedMouseEvent } from "preact";
import { LAYOUTS } from "trapline";

import { nameOf } from "../game/words";
import { KEYS } from "../widgets/keys";
import type { Analysis } from "./analysis";
import { severityOf } from "./faults";
import { text } from "./text";
import { pathTo } from "./tree";
import { describeProspects, nameMove, recordedProspects } from "./words";

/** The first player's prospects over the main line. It is also a slider through those moves. */
export function Graph({ analysis }: { analysis: Analysis }): JSX.Element {
  const { game } = analysis.start;
  const nodes = analysis.root.mainLine();
  const plies = nodes.length - 1;
  // In a variation, the cursor stays where that variation leaves the main line.
  const ply = [...pathTo(analysis.node.value), 1].findIndex((index) => index > 0);
  const goTo = (to: number): void => analysis.goTo(nodes[Math.max(0, Math.min(to, plies))]!);

  const points = nodes.flatMap((node) => {
    const share = node.expectedResult;
    return share === null ? [] : { node, x: node.ply, y: 1 - share };
  });
  const curve = points.map(({ x, y }) => `${x},${y}`).join(" ");
  const [left, right] = [points[0]?.x, points.at(-1)?.x];

  const node = nodes[ply]!;
  const prospects = recordedProspects(node);
  const said = [
    node.parent ? nameMove(node) : text().start,
    prospects && describeProspects(prospects, game),
  ];
  const pick = ({ clientX, currentTarget }: TargetedMouseEvent<Element>): void => {
    const { x, width } = currentTarget.getBoundingClientRect();
    goTo(Math.round(((clientX - x) / width) * plies));
  };
  const press = (event: KeyboardEvent): void => {
    const shift = KEYS[event.key];
    if (shift === undefined || event.altKey || event.metaKey) return;
    event.preventDefault();
    goTo(ply + shift);
  };
  const [first, second] = LAYOUTS[game].sides;
  return (
    <div
      id="graph"
      class={second}
      role="slider"
      tabIndex={0}
      aria-label={text().graph}
      aria-valuemin={0}
      aria-valuemax={plies}
      aria-valuenow={ply}
      aria-valuetext={said.filter(Boolean).join(", ")}
      onClick={pick}
      onKeyDown={press}
    >
      <svg viewBox={`0 0 ${plies} 1`} preserveAspectRatio="none">
        <rect x={left} width={right! - left!} height="1" />
        <polygon class={first} points={`${left},1 ${curve} ${right},1`} />
        <path class="even" d={`M0,0.5H${plies}`} />
        <polyline points={curve} />
        <path class="cursor" d={`M${ply},0V1`} />
        {points.map(({ node, x, y }) => {
          const severity = severityOf(node);
          // A round end of no length is a dot that the stretched picture does not distort.
          return severity && <path key={x} class={`dot ${severity}`} d={`M${x},${y}h0`} />;
        })}
      </svg>
      <small>{nameOf(second)}</small>
      <small>{nameOf(first)}</small>
    </div>
  );
}
