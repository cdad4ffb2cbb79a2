/** The game in hand, which the header, the title and Rules follow. */

import { signal } from "@preact/signals";
import { useLayoutEffect } from "preact/hooks";

import type { Line } from "../game/line";

export const shown = signal<Line | null>(null);

export function useShown(line: Line): void {
  useLayoutEffect(() => {
    shown.value = line;
  }, [JSON.stringify(line)]);
}
