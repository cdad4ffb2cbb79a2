import { useLayoutEffect, useState } from "preact/hooks";
import type { Game, Level } from "trapline";

import { engine } from "../game/engine";
import { pause } from "../game/pause";

/** An instant answer would hide the person's own move. */
const LEAST_MS = 350;
/** Far longer than any level thinks. The search goes on, since it may only be loading slowly. */
const PATIENCE_MS = 10_000;

export interface Question {
  game: Game;
  level: Level;
  answer: (move: string) => void;
}

export interface Search {
  trouble: "failed" | "slow" | null;
  retry: () => void;
}

/** Asks the engine. Another question stops the search, so an old answer can never arrive. */
export function useSearch(question: Question | null): Search {
  const [trouble, setTrouble] = useState<Search["trouble"]>(null);
  const [attempt, setAttempt] = useState(0);
  useLayoutEffect(() => {
    if (!question) return;
    const { game, level, answer } = question;
    const asking = new AbortController();
    const { signal } = asking;
    const patience = setTimeout(() => setTrouble("slow"), PATIENCE_MS);
    Promise.all([engine.search(game, { level, signal }), pause(LEAST_MS, signal)])
      .then(([{ move }]) => signal.aborted || answer(move))
      .catch((why: unknown) => {
        if (signal.aborted) return;
        console.warn(why);
        setTrouble("failed");
      })
      .finally(() => clearTimeout(patience));
    return () => {
      asking.abort();
      clearTimeout(patience);
      setTrouble(null);
    };
  }, [question, attempt]);
  return { trouble: question && trouble, retry: () => setAttempt(attempt + 1) };
}
