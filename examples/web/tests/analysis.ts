/** The analysis board, as the tests use it. */

import type { Locator } from "@playwright/test";

import { expect, type Site } from "./site";

/** Opens an address with the engine off, which spares the tests' machine. */
export async function visit(site: Site, params: Record<string, string>): Promise<void> {
  await site.hurry();
  await site.page.goto(`/#analysis?${new URLSearchParams({ engine: "off", ...params })}`);
  await expect(site.id("tree")).toBeVisible();
}

/** Each run of moves in the list, with its variations in the order of a record. */
export function rows(site: Site): Locator {
  return site.page.locator("#tree p");
}

export function currentMove(site: Site): Locator {
  return site.page.locator("#tree [aria-current=true]");
}

export async function expectPieces(site: Site, pieces: Record<string, string>): Promise<void> {
  const onBoard = (): Promise<unknown> =>
    site.board
      .locator('[data-square]:not([data-piece=""])')
      .evaluateAll((all) => all.map(({ dataset }) => [dataset.square, dataset.piece]))
      .then(Object.fromEntries);
  await expect.poll(onBoard).toEqual(pieces);
}

export async function paste(site: Site, text: string): Promise<void> {
  if (!(await site.id("reader").isVisible())) await site.press("Open");
  await site.id("pasted").fill(text);
  await site.press("Open this text");
}
