/**
 * The changes that the database does not have yet. `localStorage` is written at once, so they
 * outlast a tab that is closed or reloaded before its transaction ends.
 */

import * as v from "valibot";

import { type Changes, type Damage, Deletion, parseJson } from "./contents";
import { newId, SavedAnalysis, SavedGame, Settings, Totals } from "./saved";
import { writeItem } from "./web-storage";

const PREFIX = "unsaved.";

const Entry = v.object({
  games: v.array(SavedGame),
  analyses: v.array(SavedAnalysis),
  totals: v.array(Totals),
  settings: Settings,
  deleted: v.array(Deletion),
});

export class Journal {
  private readonly name = PREFIX + newId();
  private adopted: string[] = [];

  /** Takes over what other tabs have left. They may still be open, and save it too. */
  adopt(items: Record<string, string>): { left: Changes[]; damage: Damage[] } {
    const [left, damage]: [Changes[], Damage[]] = [[], []];
    for (const [name, text] of Object.entries(items)) {
      if (!name.startsWith(PREFIX)) continue;
      const entry = v.safeParse(Entry, parseJson(text));
      if (entry.success) {
        left.push(entry.output);
        this.adopted.push(name);
      } else damage.push({ place: name, value: text });
    }
    return { left, damage };
  }

  /** Null says that all is saved, the adopted changes too. */
  write(unsaved: Changes | null): void {
    if (!writeItem("localStorage", this.name, unsaved)) return;
    for (const name of this.adopted.splice(0)) writeItem("localStorage", name, null);
  }
}
