/** Asks the engine, which thinks in a worker so that the page never waits. */

import type { Level, Line, Marks } from "./rules";

export interface Question {
  module: WebAssembly.Module;
  line: Line;
  level: Level | "hint";
  seed: number;
}

export interface Found {
  marks: Marks;
  nodes: number;
  seconds: number;
}

export type Answer = { found: Found } | { failure: string };

export class Engine {
  private idle: Worker | null = null;

  constructor(private readonly module: WebAssembly.Module) {}

  /** An abort ends the worker itself, so its answer can never come. */
  search(line: Line, level: Level | "hint", signal: AbortSignal): Promise<Found> {
    return new Promise((resolve, reject) => {
      signal.throwIfAborted();
      const worker =
        this.idle ?? new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
      this.idle = null;
      const fail = (why: string): void => {
        worker.terminate();
        reject(new Error(why));
      };
      const abort = (): void => fail("aborted");
      signal.addEventListener("abort", abort);
      worker.onerror = (event) => fail(event.message || "the worker did not start");
      worker.onmessage = ({ data }: MessageEvent<Answer>) => {
        signal.removeEventListener("abort", abort);
        if ("failure" in data) return fail(data.failure);
        if (!signal.aborted) this.idle = worker;
        resolve(data.found);
      };
      const seed = Math.floor(Math.random() * 2 ** 32);
      worker.postMessage({ module: this.module, line, level, seed } satisfies Question);
    });
  }
}
