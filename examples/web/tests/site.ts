/** The page, as the tests use it. Each test also fails on a page error or an outside request. */

import { test as base, expect, type Locator, type Page } from "@playwright/test";

import type { FirstVersionGame } from "./games";

export { expect };

export class Site {
  constructor(
    readonly page: Page,
    private readonly hasTouch: boolean,
  ) {}

  /** With a game stored as version 1 stored the one under way, and any other items as given. */
  async open(current?: FirstVersionGame, items: Record<string, string> = {}): Promise<void> {
    const all = { ...items };
    if (current) {
      all.settings = stored({ device: "here", game: current.line.game, language: null });
      all[`current.${current.line.game}`] = stored(current);
    }
    await this.page.addInitScript((all) => {
      // Firefox runs this in a tab's first blank page too, which has no storage.
      if (location.protocol === "about:" || sessionStorage.getItem("seeded")) return;
      sessionStorage.setItem("seeded", "yes");
      for (const [key, json] of Object.entries(all)) localStorage.setItem(`trapline.${key}`, json);
    }, all);
    await this.page.goto("/");
    await expect(this.square("a1")).toBeVisible();
  }

  /** The site in another tab, or in another context, which has storage of its own. */
  async another(context = this.page.context()): Promise<Site> {
    const site = new Site(await context.newPage(), this.hasTouch);
    await site.open();
    return site;
  }

  /** Cuts the page's pauses to a twentieth. Its longer timers, which wait for trouble, stay. */
  async hurry(): Promise<void> {
    await this.page.addInitScript(() => {
      const wait = setTimeout;
      const hurried = (act: () => void, ms = 0): unknown => wait(act, ms < 1000 ? ms / 20 : ms);
      Object.assign(window, { setTimeout: hurried });
    });
  }

  /** The browser's Back. In Firefox, `page.goBack` waits for a load that a new hash never has. */
  async back(): Promise<void> {
    await this.page.evaluate(() => history.back());
  }

  id(id: string): Locator {
    return this.page.locator(`#${id}`);
  }

  /** The screen's board, which comes after any picture in the header's dialog. */
  get board(): Locator {
    return this.page.locator("trapline-board").last();
  }

  square(name: string): Locator {
    return this.board.locator(`[data-square=${name}]`);
  }

  get status(): Locator {
    return this.id("status");
  }

  get moves(): Locator {
    return this.page.locator("#moves button");
  }

  /** Presses buttons by name. */
  async press(...names: string[]): Promise<void> {
    for (const name of names) {
      const button = this.page.getByRole("button", { name, exact: true });
      await (this.hasTouch ? button.tap() : button.click());
    }
  }

  /** Taps each square in the texts, such as `g3g4`. */
  async tap(...texts: string[]): Promise<void> {
    const names = texts.join("").match(/[a-h]\d/g) ?? [];
    // Nothing moves the board, so all the squares can be found at once.
    const points = await this.square("a1").evaluate((cell, names) => {
      const root = cell.getRootNode() as ShadowRoot;
      root.host.scrollIntoView({ block: "nearest" });
      return [...names].map((name): [number, number] => {
        const box = (
          root.querySelector(`[data-square=${name}]`) as Element
        ).getBoundingClientRect();
        return [box.x + box.width / 2, box.y + box.height / 2];
      });
    }, names);
    for (const [x, y] of points) {
      await (this.hasTouch ? this.page.touchscreen.tap(x, y) : this.page.mouse.click(x, y));
    }
  }

  /** The squares that have one of the board's marks, such as `capture`, in order of name. */
  async marked(mark: string): Promise<string[]> {
    const cells = this.board.locator(`[data-marks~=${mark}]`);
    return (await cells.evaluateAll((all) => all.map((it) => it.dataset.square ?? ""))).sort();
  }

  /** Played, won, lost and drawn. */
  async expectResults(...counts: number[]): Promise<void> {
    await expect(this.page.locator("dd")).toHaveText(counts.map(String));
  }

  /** Presses a button that saves a file, and returns the file's path. */
  async download(id: string): Promise<string> {
    const [download] = await Promise.all([this.page.waitForEvent("download"), this.id(id).click()]);
    return download.path();
  }
}

export function stored(value: unknown, version = 1): string {
  return JSON.stringify({ version, value });
}

export const test = base.extend<{ site: Site }>({
  site: async ({ page, context, hasTouch, baseURL }, use) => {
    const faults: string[] = [];
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (line) => line.type() === "error" && faults.push(line.text()));
    context.on("request", (request) => {
      const { origin, protocol } = new URL(request.url());
      if (origin !== baseURL && protocol !== "data:") faults.push(request.url());
    });
    await use(new Site(page, hasTouch));
    expect(faults).toEqual([]);
  },
});
