/** Waiting, so that moves can be followed. */

import { type Line, stages, type View } from "./rules";

const STEP_MS = 400;

/** Rejects if the signal aborts first. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    setTimeout(() => (signal.aborted ? reject(new Error("aborted")) : resolve()), milliseconds);
  });
}

/** Shows the line's last move a step at a time, up to its last step. */
export async function stepThrough(
  line: Line,
  show: (stage: View) => void,
  signal: AbortSignal,
): Promise<void> {
  for (const stage of stages(line)) {
    show(stage);
    await pause(STEP_MS, signal);
  }
}
