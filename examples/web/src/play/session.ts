/** The game being played: the computer's answers, hints, and the showing of both on the board. */

import { useMemo, useRef, useState } from "preact/hooks";
import type { RefObject } from "preact";
import type { Game, Step } from "trapline";
import type { TraplineBoard } from "trapline/board";

import { gameOf, type Line, lineAt, stepsSoFar, withSteps } from "../game/line";
import { type SavedGame, store } from "../storage";
import { type Question, type Search, useSearch } from "./search";
import { isComputersTurn, isHandicapTurn, playedAt, withDraft, withMove } from "./turns";

export interface Hint {
  move: string;
  /** All the move's steps, of which the person has made the first `made`. A setup has none. */
  steps: Step[];
  made: number;
}

export interface Session extends Search {
  saved: SavedGame;
  /** What the board shows, and that game after its whole moves. */
  line: Line;
  game: Game;
  board: RefObject<TraplineBoard | null>;
  /** `handicap` is the person's turn to cut down the computer's setup. */
  phase: "ended" | "showing" | "thinking" | "handicap" | "moving";
  hint: Hint | "seeking" | null;
  askForHint: () => void;
  playHint: (hint: Hint) => void;
  showAgain: () => void;
  onMove: (move: string) => void;
}

export function useSession(saved: SavedGame): Session {
  const board = useRef<TraplineBoard>(null);
  const latest = (): SavedGame => store.current(saved.line.game);
  const turnKey = JSON.stringify([saved.id, lineAt(saved.line, Infinity)]);
  // What is kept beside this object is forgotten when the game moves on, or back.
  const game = useMemo(() => gameOf(saved.line), [turnKey]);
  const [found, setFound] = useState<{ game: Game; move: string } | null>(null);
  const [asked, setAsked] = useState<Line | null>(null);
  const [show, setShow] = useState<Promise<void> | null>(null);
  const suggested = found?.game === game ? found.move : null;

  /** A turn of several steps holds up the game until it has been shown. */
  const watch = (shown: Promise<void> | undefined): void => {
    if (!shown || game.name === "jungle") return;
    setShow(shown);
    void shown.then(() => setShow((now) => (now === shown ? null : now)));
  };
  /** The whole move is saved at once, so a reload in the middle of the show loses nothing. */
  const play = (move: string, onto: SavedGame): void => {
    watch(board.current?.play(move));
    store.save(withMove(onto, move));
  };

  const isHandicap = isHandicapTurn(saved, game);
  const line = isHandicap ? withDraft(saved, saved.line.soFar ?? suggested).line : saved.line;
  let phase: Session["phase"] = "moving";
  if (show) phase = "showing";
  else if (game.outcome) phase = "ended";
  else if (isHandicap && line.soFar !== null) phase = "handicap";
  else if (isComputersTurn(saved, game)) phase = "thinking";
  const isSeeking = phase === "moving" && asked === line;

  const question = useMemo((): Question | null => {
    const { level } = saved;
    const suggest = (move: string): void => {
      setFound({ game, move });
      setAsked(null);
    };
    if (isSeeking) {
      return { game: game.isSetup ? game : withSteps(line), level: "hint", answer: suggest };
    }
    if (phase !== "thinking") return null;
    // Every level sets up alike, so a setup does not settle the level that a game counts at.
    const answer = (move: string): void =>
      play(move, game.isSetup ? latest() : playedAt(latest(), level));
    return { game, level, answer: isHandicap ? suggest : answer };
  }, [game, saved.level, phase, isSeeking]);

  const hint = phase === "moving" && suggested ? hintOf(suggested, game, line) : null;
  return {
    ...useSearch(question),
    saved,
    line,
    game,
    board,
    phase,
    hint: isSeeking ? "seeking" : hint,
    askForHint: () => setAsked(line),
    playHint: ({ move }) =>
      game.isSetup ? store.save(withDraft(latest(), move)) : play(move, latest()),
    showAgain: () => watch(board.current?.replay()),
    onMove: (move) => {
      // A game in which the person changed the computer's setup counts as no win or loss.
      const given = isHandicap && saved.line.soFar !== null ? game.ply + 1 : saved.given;
      store.save({ ...withMove(latest(), move), given });
    },
  };
}

/** A hint lasts while the person follows it. */
function hintOf(move: string, game: Game, line: Line): Hint | null {
  if (game.isSetup) return move === line.soFar ? null : { move, steps: [], made: 0 };
  const [steps, made] = [game.steps(move), stepsSoFar(line)];
  const isFollowed = made.every(({ text }, index) => text === steps[index]?.text);
  return isFollowed ? { move, steps, made: made.length } : null;
}
