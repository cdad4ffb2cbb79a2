/** The engine's workers, under a test's control. */

import type { Page } from "@playwright/test";

import { expect } from "./site";

interface Control {
  /** What becomes of the questions from now on. */
  mode: "pass" | "hold" | "fail";
  /** Each sends a question on, and resolves when the page has been given the answer. */
  held: (() => Promise<unknown>)[];
}

declare const control: Control;

export class Workers {
  private constructor(private readonly page: Page) {}

  /** Call it before the page opens. An ended worker lives on, so its answer does reach the page. */
  static async of(page: Page, mode: Control["mode"]): Promise<Workers> {
    await page.addInitScript((mode) => {
      class Controlled extends Worker {
        override terminate(): void {}
        override postMessage(task: unknown): void {
          const send = (): Promise<unknown> =>
            new Promise((answered) => {
              this.addEventListener("message", ({ data }) => "Ok" in data && answered(data));
              super.postMessage(task);
            });
          if (control.mode === "pass") void send();
          else if (control.mode === "hold") control.held.push(send);
          else this.dispatchEvent(new ErrorEvent("error", { message: "out of memory" }));
        }
      }
      Object.assign(window, { Worker: Controlled, control: { mode, held: [] } });
    }, mode);
    return new Workers(page);
  }

  async set(mode: Control["mode"]): Promise<void> {
    await this.page.evaluate((mode) => (control.mode = mode), mode);
  }

  async expectHeld(count: number): Promise<void> {
    await expect.poll(() => this.page.evaluate(() => control.held.length)).toBe(count);
  }

  /** Lets the one question that is held be answered. */
  async release(): Promise<void> {
    await this.expectHeld(1);
    await this.page.evaluate(async () => void (await control.held.pop()?.()));
  }
}
