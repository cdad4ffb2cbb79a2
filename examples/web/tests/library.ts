/** Storage, files and the list of games, as the tests use them. */

import { readFileSync } from "node:fs";

import { expect, type Locator, type Page } from "@playwright/test";

import type { Site } from "./site";

export function sample(name: string): string {
  return readFileSync(`tests/samples/${name}.json`, "utf8");
}

export function rows(page: Page): Locator {
  return page.locator(".saved li");
}

export async function exported(site: Site): Promise<string> {
  return readFileSync(await site.download("export"), "utf8");
}

/** Imports a file, and closes the message once it says this. */
export async function expectImport(
  page: Page,
  content: string | Buffer,
  message: string,
  name = "games.json",
): Promise<void> {
  await page
    .locator("#import-file")
    .setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(content) });
  await expect(page.locator("#notices")).toContainText(message);
  await page.locator("#notices .dismiss").click();
}

/** Waits until the database has every change, so that what follows tests it and not the journal. */
export async function settled(page: Page): Promise<void> {
  const names = (): Promise<string[]> => page.evaluate(() => Object.keys(localStorage));
  await expect.poll(async () => (await names()).join()).not.toContain("unsaved");
}

/** Puts entries in the database, by store and key, and returns all that it then holds. */
export function database(page: Page, entries: Stores = {}): Promise<Stores> {
  return page.evaluate(async (entries) => {
    const result = <T>(request: IDBRequest<T>): Promise<T> =>
      new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const opened = await result(indexedDB.open("trapline"));
    const all: Stores = {};
    for (const name of opened.objectStoreNames) {
      const store = opened.transaction(name, "readwrite").objectStore(name);
      for (const [key, value] of Object.entries(entries[name] ?? {})) store.put(value, key);
      const [keys, values] = await Promise.all([
        result(store.getAllKeys()),
        result<unknown[]>(store.getAll()),
      ]);
      all[name] = Object.fromEntries(keys.map((key, index) => [key as string, values[index]]));
    }
    opened.close();
    return all;
  }, entries);
}

export type Stores = Record<string, Record<string, unknown>>;
