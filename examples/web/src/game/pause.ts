/** Waits, so that moves can be followed. It never resolves once the signal has aborted. */
export function pause(milliseconds: number, signal: AbortSignal): Promise<void> {
  return new Promise((resolve) => setTimeout(() => signal.aborted || resolve(), milliseconds));
}
