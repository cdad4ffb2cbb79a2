/** The review of the main line: how it is made, and its card. */

import type { JSX } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import { type GameNode, LAYOUTS, review } from "trapline";

import { engine } from "../game/engine";
import { nameOf } from "../game/words";
import { text as shellText } from "../shell/text";
import { Button } from "../widgets/button";
import { Card } from "../widgets/card";
import type { Analysis } from "./analysis";
import { type Fault, faultOf, SEVERITIES } from "./faults";
import { Graph } from "./graph";
import { text } from "./text";
import { graft } from "./tree";
import { nameMove } from "./words";

/** For each position. A limit of time would judge worse on a slow phone. */
const NODES = { jungle: 100_000, arimaa: 20_000 };

export interface Reviewer {
  state: "idle" | "working" | "failed";
  /** The share of the moves that are judged. */
  progress: number;
  start: () => void;
  stop: () => void;
}

/** The moves of the main line that a review judges, which are all but Arimaa's setups. */
function judgedMoves({ root }: Analysis): GameNode[] {
  const [, ...moves] = root.mainLine();
  const first = moves.findIndex((node) => !node.parent?.game().isSetup);
  return first < 0 ? [] : moves.slice(first);
}

function faultsOf(analysis: Analysis): Fault[] {
  return judgedMoves(analysis).flatMap((node) => faultOf(node, analysis.start) ?? []);
}

function isReviewed(analysis: Analysis): boolean {
  return judgedMoves(analysis).every(({ score }) => score !== null);
}

/** With `atOnce`, a game that has no review yet gets one. */
export function useReviewer(analysis: Analysis, atOnce: boolean): Reviewer {
  const [state, setState] = useState<Reviewer["state"]>("idle");
  const [progress, setProgress] = useState(0);
  const running = useRef<AbortController | null>(null);

  const showWorst = (): void => {
    const faults = faultsOf(analysis);
    const [worst] = SEVERITIES.flatMap((it) => faults.filter(({ severity }) => severity === it));
    if (worst?.node.parent) analysis.goTo(worst.node.parent);
  };
  const stop = (): void => {
    running.current?.abort();
    setState("idle");
  };
  const start = async (): Promise<void> => {
    const { signal } = (running.current = new AbortController());
    const [{ length }, place] = [judgedMoves(analysis), analysis.line.value];
    const onMove = (): void => setProgress((share) => share + 1 / length);
    setProgress(0);
    setState("working");
    try {
      const played = analysis.record();
      const nodes = NODES[played.game.name];
      const { record } = await review(played, { engine, nodes, signal, onMove });
      // The player may have added moves meanwhile.
      analysis.change(() => graft(analysis.root, record.tree()));
      if (analysis.line.value === place) showWorst();
      setState("idle");
    } catch {
      if (!signal.aborted) setState("failed");
    }
  };

  useLayoutEffect(() => {
    if (atOnce && isReviewed(analysis)) showWorst();
    else if (atOnce) void start();
    return () => running.current?.abort();
  }, []);
  return { state, progress, start: () => void start(), stop };
}

interface Props {
  analysis: Analysis;
  reviewer: Reviewer;
  onPick: (fault: Fault) => void;
}

export function Review({ analysis, reviewer, onPick }: Props): JSX.Element | null {
  const { state, progress, start, stop } = reviewer;
  const moves = judgedMoves(analysis);
  if (moves.length === 0) return null;
  const hasScores = moves.some(({ score }) => score !== null);
  const label = {
    idle: text().startReview,
    working: text().stopReview,
    failed: shellText().tryAgain,
  }[state];
  const action = (
    <Button
      id="review"
      once
      disabled={state !== "working" && isReviewed(analysis)}
      onPress={state === "working" ? stop : start}
    >
      {label}
    </Button>
  );
  const faults = faultsOf(analysis);
  return (
    <Card id="review-card" title={text().review} actions={action}>
      {state === "working" && <progress aria-label={text().reviewing} value={progress} />}
      {state === "idle" && !hasScores && <small>{text().aboutReview}</small>}
      {hasScores && <Graph analysis={analysis} />}
      {hasScores && <Totals analysis={analysis} faults={faults} />}
      {faults.length > 0 && (
        <ul id="faults">
          {faults.map((fault) => (
            <li key={fault.node.ply}>
              <Button
                aria-current={fault.node.parent === analysis.node.value}
                onPress={() => onPick(fault)}
              >
                <b class={fault.severity}>{text().severities[fault.severity]}</b>{" "}
                <span class="moves">{nameMove(fault.node)}</span>{" "}
                {fault.better?.move && <small>{text().better(fault.better.move)}</small>}
              </Button>
            </li>
          ))}
        </ul>
      )}
    </Card>
  );
}

function Totals({ analysis, faults }: { analysis: Analysis; faults: Fault[] }): JSX.Element {
  const { sides } = LAYOUTS[analysis.start.game];
  return (
    <table id="totals">
      <thead>
        <tr>
          <td />
          {sides.map((side) => (
            <th key={side} scope="col">
              {nameOf(side)}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {SEVERITIES.map((severity) => (
          <tr key={severity}>
            <th scope="row" class={severity}>
              {text().totals[severity]}
            </th>
            {sides.map((side) => (
              <td key={side}>
                {faults.filter((it) => it.mover === side && it.severity === severity).length}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}
