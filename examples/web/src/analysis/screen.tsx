/** The analysis board. */

import "../style/fields.css";
import "./analysis.css";

import type { JSX, RefObject } from "preact";
import { useLayoutEffect, useMemo, useRef, useState } from "preact/hooks";
import {
  type Game,
  type GameNode,
  IllegalMoveError,
  InvalidPositionError,
  ParseError,
} from "trapline";
import { arrowsOf, type TraplineBoard } from "trapline/board";

import { gameOf } from "../game/line";
import { describeEnding, nameOf } from "../game/words";
import { text as playText } from "../play/text";
import { isFlipped } from "../play/turns";
import { text as replayText } from "../replay/text";
import { useRewrittenAddress } from "../shell/rewrite";
import { go, type ScreenProps } from "../shell/route";
import { useShown } from "../shell/shown";
import { text as shellText } from "../shell/text";
import { store } from "../storage";
import { AT_REST, Board, type BoardState } from "../widgets/board";
import { Button } from "../widgets/button";
import { useArrowKeys } from "../widgets/keys";
import { Table } from "../widgets/table";
import { openAddress, placeParams } from "./address";
import type { Analysis } from "./analysis";
import { Bar } from "./bar";
import { type Fault, faultOf } from "./faults";
import { About, Actions } from "./game";
import { isEngineOn, Lines } from "./lines";
import { Moves } from "./moves";
import { Review, useReviewer } from "./review";
import { useSearch } from "./search";
import { text } from "./text";
import { endOf } from "./tree";
import { nameMove, prospectsAtEnd, prospectsOf, recordedProspects } from "./words";

interface Opened extends ScreenProps {
  analysis: Analysis;
}

export default function AnalysisScreen({ params }: ScreenProps): JSX.Element {
  const [opened, setOpened] = useState<Opened | "loading" | "loadFailed" | "missing" | "damaged">(
    "loading",
  );
  useLayoutEffect(() => {
    // The header's button leaves an open analysis as it is.
    if (params.size === 0 && typeof opened !== "string") return;
    if (params.get("engine") === "off") isEngineOn.value = false;
    let isWanted = true;
    void openAddress(params)
      .then((analysis) => (analysis ? { analysis, params } : "missing"), troubleOf)
      .then((found) => isWanted && setOpened(found));
    return () => (isWanted = false);
  }, [params]);

  // A new analysis takes the focused button away with the old one.
  const hasOpened = useRef(false);
  useLayoutEffect(() => {
    if (hasOpened.current) document.getElementById("open")?.focus({ preventScroll: true });
    hasOpened.current = typeof opened !== "string";
  }, [opened]);

  if (typeof opened !== "string") {
    const isLeft = params !== opened.params && params.size > 0;
    return <View key={opened} {...opened} isLeft={isLeft} />;
  }
  return (
    <main class="message">
      <p role="status">{{ ...shellText(), ...text() }[opened]}</p>
      {opened === "loadFailed" && (
        <Button onPress={() => location.reload()}>{shellText().tryAgain}</Button>
      )}
      {(opened === "missing" || opened === "damaged") && (
        <Button onPress={() => go("analysis", {}, { replace: true })}>{text().toBoard}</Button>
      )}
    </main>
  );
}

/** A `DOMException` comes from text that is not base64. */
function troubleOf(error: unknown): "damaged" | "loadFailed" {
  const kinds = [ParseError, InvalidPositionError, IllegalMoveError, DOMException];
  return kinds.some((kind) => error instanceof kind) ? "damaged" : "loadFailed";
}

/** `isLeft` is true while another address is being opened. */
function View({ analysis, params, isLeft }: Opened & { isLeft: boolean }): JSX.Element {
  const [node, line] = [analysis.node.value, analysis.line.value];
  const game = gameOf(line);
  const board = useRef<TraplineBoard>(null);
  const [state, setState] = useState(AT_REST);
  const [flipped, setFlipped] = useState(() => {
    const saved = store.get(params.get("saved") ?? "");
    return saved ? isFlipped(saved) : params.has("flipped");
  });
  const [isForReview] = useState(params.has("review"));
  const reviewer = useReviewer(analysis, isForReview);
  const isReviewing = reviewer.state === "working";

  useShown(line);
  useLayoutEffect(() => void analysis.follow(), [store.analyses.value]);
  useRewrittenAddress(
    "analysis",
    isLeft
      ? null
      : {
          ...placeParams(node, line.soFar),
          ...(flipped && { flipped: "1" }),
          ...(!isEngineOn.value && { engine: "off" }),
          ...(isReviewing && { review: "1" }),
          ...analysis.source.value,
        },
  );

  const rest = whyEngineRests(game, isReviewing);
  const search = useSearch(rest ? null : line);
  const { found } = search;
  const prospects = game.outcome
    ? prospectsAtEnd(game.outcome, game.name)
    : found
      ? prospectsOf(found, game.name, game.sideToMove)
      : line.soFar === null && !isReviewing
        ? recordedProspects(node)
        : null;

  // Before a move that the review faults, the board shows the better one in the engine's place.
  const coming = line.soFar === null ? faultOf(node.children[0], analysis.start) : null;
  const shown = coming?.better?.move ?? found?.move ?? null;
  // Two Arimaa turns would be too many arrows.
  const played = line.game === "jungle" ? coming?.node.move : null;
  const arrows = useMemo(
    () => (played ? arrowsOf(played, { color: "red", numbered: false }) : []),
    [played],
  );

  const play = (move: string): void => {
    void board.current?.play(move);
    analysis.play(move);
  };
  const shift = (by: number): void => {
    const next = node.children[0]?.move;
    if (by === 1 && next) play(next);
    else if (by === -1) analysis.goTo(line.soFar === null ? (node.parent ?? node) : node);
    else if (by !== 1) analysis.goTo(by < 0 ? analysis.root : endOf(node));
  };
  useArrowKeys(shift);

  const pick = (fault: Fault): void => {
    analysis.goTo(fault.node.parent ?? node);
    // On a phone, the list is below the board.
    board.current?.closest(".table")?.scrollIntoView({ block: "nearest" });
  };
  const review = <Review analysis={analysis} reviewer={reviewer} onPick={pick} />;
  const trouble = state.refusal ?? (reviewer.state === "failed" ? text().engineFailed : null);
  const percent = `${Math.round(reviewer.progress * 100)}%`;
  return (
    <Table
      game={line.game}
      top={
        <Bar
          game={line.game}
          prospects={prospects}
          rest={isReviewing ? `${text().reviewing} ${percent}` : rest}
        />
      }
      status={
        trouble ??
        (isReviewing ? text().reviewing : (state.prompt ?? statusOf(analysis, game, coming)))
      }
      tone={trouble ? "warning" : game.outcome && !isReviewing ? "ended" : undefined}
      board={
        <div onMouseDown={leaveKeysFree}>
          <Board
            element={board}
            line={line}
            movable="both"
            autoEnd
            flipped={flipped}
            hint={shown}
            arrows={arrows}
            onMove={(move) => analysis.play(move)}
            onDraft={(soFar) => (analysis.soFar.value = soFar)}
            onState={setState}
          />
        </div>
      }
      controls={
        <>
          <Arrows node={node} isInMove={line.soFar !== null} onShift={shift} />
          <Button id="flip" onPress={() => setFlipped(!flipped)}>
            {text().flip}
          </Button>
          {line.game === "arimaa" && <TurnButtons {...{ analysis, game, board, state }} />}
        </>
      }
    >
      <Actions analysis={analysis} />
      {isForReview && review}
      <Lines game={game} search={search} rest={rest} shown={shown} onPlay={play} />
      <Moves analysis={analysis} />
      {!isForReview && review}
      <About analysis={analysis} />
    </Table>
  );
}

/** After a tap on the board, neither a square nor the comment keeps the arrow keys for itself. */
function leaveKeysFree(event: MouseEvent): void {
  event.preventDefault();
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
}

function whyEngineRests(game: Game, isReviewing: boolean): string | null {
  if (game.outcome) return text().gameOver;
  if (game.isSetup) return text().afterSetups;
  if (isReviewing) return text().reviewing;
  return isEngineOn.value ? null : text().engineOff;
}

function statusOf(analysis: Analysis, game: Game, coming: Fault | null): string {
  const node = analysis.node.value;
  const judge = ({ node, severity, better }: Fault): string =>
    text().fault(nameMove(node), text().severities[severity]) +
    (better?.move ? text().better(better.move) : "");
  const last = faultOf(node, analysis.start);
  if (game.outcome) return describeEnding(game.outcome, game.name);
  if (coming) return text().nextIs + judge(coming);
  if (last) return judge(last);
  const toMove = playText().toMove(nameOf(game.sideToMove));
  // The board itself speaks only of the moves that are made on it.
  return node.parent && game.lastSteps().length > 0 ? `${nameMove(node)} · ${toMove}` : toMove;
}

interface ArrowsProps {
  node: GameNode;
  isInMove: boolean;
  onShift: (by: number) => void;
}

function Arrows({ node, isInMove, onShift }: ArrowsProps): JSX.Element {
  const arrow = (id: "first" | "previous" | "next" | "last", by: number, path: string) => (
    <Button
      id={id}
      class="arrow"
      aria-label={replayText()[id]}
      title={replayText()[id]}
      disabled={by < 0 ? !node.parent && !isInMove : node.children.length === 0}
      onPress={() => onShift(by)}
    >
      <svg viewBox="0 0 12 12" aria-hidden="true">
        <path d={path} />
      </svg>
    </Button>
  );
  return (
    <>
      {arrow("first", -Infinity, "M2 2v8M9 2 5 6l4 4")}
      {arrow("previous", -1, "M8 2 4 6l4 4")}
      {arrow("next", 1, "m4 2 4 4-4 4")}
      {arrow("last", Infinity, "M10 2v8M3 2l4 4-4 4")}
    </>
  );
}

interface TurnProps {
  analysis: Analysis;
  game: Game;
  board: RefObject<TraplineBoard | null>;
  state: BoardState;
}

function TurnButtons({ analysis, game, board, state }: TurnProps): JSX.Element {
  return (
    <>
      <Button
        id="step-back"
        disabled={!state.canStepBack && game.lastSteps().length === 0}
        onPress={() => board.current?.stepBack() || analysis.reopenTurn()}
      >
        {playText().stepBack}
      </Button>
      <Button
        id="end-turn"
        once
        main={state.canEndTurn}
        disabled={!!game.outcome}
        onPress={() => board.current?.endTurn()}
      >
        {game.isSetup ? playText().ready : playText().endTurn}
      </Button>
    </>
  );
}
