/** The browser's storage. Each item has a key of its own, so damage to one spares the rest. */

import { LaterVersion, list, readVersioned, VERSION } from "./saved";

export type Trouble = "blocked" | "full" | "damaged" | "later";

export class Store {
  /** Items that must not be overwritten: those of a later version, and damaged ones with no copy. */
  private readonly protectedKeys = new Set<string>();

  constructor(private readonly report: (trouble: Trouble) => void) {}

  read<T>(name: string, check: (value: unknown) => T): T | null {
    return this.readEach(name, (value) => [value], check)[0] ?? null;
  }

  /** The entries that are sound. */
  readList<T>(name: string, check: (value: unknown) => T): T[] {
    return this.readEach(name, (value) => list(name, value), check);
  }

  write(name: string, value: unknown): void {
    if (this.protectedKeys.has(name)) return;
    this.set(name, JSON.stringify({ version: VERSION, value }));
  }

  private readEach<T>(
    name: string,
    split: (value: unknown) => unknown[],
    check: (value: unknown) => T,
  ): T[] {
    const json = this.get(name);
    if (json === null || this.protectedKeys.has(name)) return [];
    let entries: unknown[];
    try {
      entries = split(readVersioned(json).value);
    } catch (why) {
      if (why instanceof LaterVersion) {
        this.protectedKeys.add(name);
        this.report("later");
      } else this.setAside(name, json, null);
      return [];
    }
    const sound = entries.flatMap((entry) => {
      try {
        return [check(entry)];
      } catch {
        return [];
      }
    });
    if (sound.length < entries.length) this.setAside(name, json, sound.length ? sound : null);
    return sound;
  }

  /** Keeps a copy of a damaged item, and then only what was sound in it. */
  private setAside(name: string, json: string, sound: unknown[] | null): void {
    this.report("damaged");
    if (!this.set(`${name}.damaged`, json)) this.protectedKeys.add(name);
    else if (sound) this.write(name, sound);
    else localStorage.removeItem(keyOf(name));
  }

  private get(name: string): string | null {
    try {
      return localStorage.getItem(keyOf(name));
    } catch {
      this.report("blocked");
      return null;
    }
  }

  private set(name: string, json: string): boolean {
    try {
      localStorage.setItem(keyOf(name), json);
      return true;
    } catch (why) {
      const isFull = why instanceof DOMException && why.name === "QuotaExceededError";
      this.report(isFull ? "full" : "blocked");
      return false;
    }
  }
}

function keyOf(name: string): string {
  return `trapline.${name}`;
}
