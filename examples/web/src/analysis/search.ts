/** The engine's lines for the position on the board. */

import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { SearchResult } from "trapline";

import { engine } from "../game/engine";
import { type Line, withSteps } from "../game/line";
import { pause } from "../game/pause";

export const LINES = 3;
/** The first look at a position is short, to spare a phone's battery. */
const SECONDS = 2;
const LONG_SECONDS = 30;
/** A stop ends the worker with its table, so a position that is stepped past is not searched. */
const SETTLE_MS = 200;
/** An engine that has said nothing by now may never load, so the player is offered another try. */
const PATIENCE_MS = 10_000;
/** How many positions' lines are kept, for the way back through a game. */
const KEPT = 300;

interface Progress {
  state: "thinking" | "done" | "failed";
  found: SearchResult | null;
}

export interface Search extends Progress {
  /** Searches again, and for longer unless the last try failed. */
  again: () => void;
}

/** Without a line, the engine rests. */
export function useSearch(line: Line | null): Search {
  const key = JSON.stringify(line);
  const known = useRef(new Map<string, SearchResult>()).current;
  const [progress, setProgress] = useState<Progress & { key: string }>();
  const running = useRef<AbortController | null>(null);

  const search = async (line: Line, seconds: number): Promise<void> => {
    running.current?.abort();
    const { signal } = (running.current = new AbortController());
    let found = known.get(key) ?? null;
    const onInfo = (latest: SearchResult): void => {
      if (found && latest.depth < found.depth) return;
      found = latest;
      setProgress({ key, state: "thinking", found });
    };
    setProgress({ key, state: "thinking", found });
    void pause(PATIENCE_MS, signal).then(
      () => found ?? setProgress({ key, state: "failed", found }),
    );
    await pause(SETTLE_MS, signal);
    try {
      onInfo(await engine.search(withSteps(line), { seconds, multipv: LINES, signal, onInfo }));
      if (known.size === KEPT) known.clear();
      if (found) known.set(key, found);
      setProgress({ key, state: "done", found });
    } catch {
      if (!signal.aborted) setProgress({ key, state: "failed", found });
    }
  };

  useLayoutEffect(() => {
    setProgress(undefined);
    if (line && !known.has(key)) void search(line, SECONDS);
    return () => running.current?.abort();
  }, [key]);

  const found = known.get(key) ?? null;
  const now: Progress =
    progress?.key === key ? progress : { state: found || !line ? "done" : "thinking", found };
  const again = (): void => {
    if (line) void search(line, now.state === "done" ? LONG_SECONDS : SECONDS);
  };
  return { ...now, again };
}
