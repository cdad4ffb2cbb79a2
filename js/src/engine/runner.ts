/**
 * Runs jobs in a worker, one at a time.
 *
 * A busy worker hears no message, so a job is stopped by ending its worker. The next one is made
 * from the files that are in memory.
 */

import { spawn } from "#platform";

import { errorOf, TraplineError } from "../errors.js";
import type { GameName } from "../types.js";
import { forgetWeights, loadEngine, loadWeights } from "../assets.js";
import type { Message, Thread } from "./messages.js";

export interface Job {
  game: GameName;
  request: object;
  signal?: AbortSignal;
  onProgress?: (progress: never) => void;
}

interface Pending extends Job {
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

export class Runner {
  /** The first is the one in hand. */
  private jobs: Pending[] = [];
  private worker?: { thread: Thread; games: Set<GameName>; job?: Pending };
  private isClosed = false;

  async run<T>(job: Job): Promise<T> {
    if (this.isClosed) throw closed();
    const { signal } = job;
    signal?.throwIfAborted();
    let pending!: Pending;
    const result = new Promise<T>((resolve, reject) => (pending = { ...job, resolve, reject }));
    const abort = () => this.stop(pending, signal!.reason);
    signal?.addEventListener("abort", abort);
    if (this.jobs.push(pending) === 1) void this.start(pending);
    return result.finally(() => signal?.removeEventListener("abort", abort));
  }

  close(): void {
    this.isClosed = true;
    this.endWorker();
    for (const job of this.jobs.splice(0)) job.reject(closed());
  }

  private async start(job: Pending): Promise<void> {
    try {
      const [module, weights] = await Promise.all([loadEngine(), loadWeights[job.game]()]);
      if (this.jobs[0] !== job) return;
      const worker = (this.worker ??= this.newWorker());
      const isNew = !worker.games.has(job.game);
      worker.job = job;
      worker.thread.setBusy(true);
      worker.thread.post({ request: job.request, module, weights: isNew ? weights : undefined });
    } catch (error) {
      this.stop(job, error);
    }
  }

  private newWorker(): NonNullable<Runner["worker"]> {
    // A worker that has been ended may still have messages on their way.
    const isCurrent = () => this.worker?.thread === thread;
    const thread: Thread = spawn(
      (message) => isCurrent() && this.hear(message),
      (error) => isCurrent() && this.fail(error),
    );
    return { thread, games: new Set() };
  }

  private hear(message: Message): void {
    const worker = this.worker!;
    const job = worker.job!;
    if ("progress" in message) {
      try {
        job.onProgress?.(message.progress as never);
      } catch (error) {
        this.stop(job, error);
      }
      return;
    }
    worker.job = undefined;
    worker.thread.setBusy(false);
    if ("Ok" in message) {
      worker.games.add(job.game);
      job.resolve(message.Ok);
    } else {
      if (message.Err.reason === "weights") forgetWeights(job.game);
      job.reject(errorOf(message.Err));
    }
    this.remove(job);
  }

  private fail(error: Error): void {
    const job = this.worker?.job;
    this.endWorker();
    if (job) this.stop(job, error);
  }

  private stop(job: Pending, reason: unknown): void {
    if (this.worker?.job === job) this.endWorker();
    job.reject(reason);
    this.remove(job);
  }

  private remove(job: Pending): void {
    const wasInHand = this.jobs[0] === job;
    this.jobs = this.jobs.filter((other) => other !== job);
    if (wasInHand && this.jobs[0]) void this.start(this.jobs[0]);
  }

  private endWorker(): void {
    this.worker?.thread.end();
    this.worker = undefined;
  }
}

function closed(): TraplineError {
  return new TraplineError("the engine is closed", "closed");
}
