/** All that the site keeps, as plain data, and how changes apply to it. */

import * as v from "valibot";

import { hasSeen, mergeAnalysis, mergeGame, mergeTotals, originOf } from "./merge";
import { Copy, SavedAnalysis, SavedGame, type Settings, Totals } from "./saved";

export const KINDS = ["games", "analyses", "totals"] as const;

export interface Item {
  games: SavedGame;
  analyses: SavedAnalysis;
  totals: Totals;
}

export type Kind = keyof Item;
export type Lists = { [K in Kind]: Item[K][] };

export const Deletion = v.object({ kind: v.picklist(["games", "analyses"]), ...Copy.entries });

/** What is stored has the same form: it is the changes so far, with no deletion left to make. */
export interface Changes extends Lists {
  settings: Settings;
  /** They come before the rest. */
  deleted: v.InferOutput<typeof Deletion>[];
}

export const NOTHING: Changes = { games: [], analyses: [], totals: [], settings: {}, deleted: [] };

/** Stored data that cannot be read. It stays where it is. */
export interface Damage {
  place: string;
  value: unknown;
}

export const RULES: {
  [K in Kind]: {
    schema: v.GenericSchema<unknown, Item[K]>;
    /** Items with the same key are copies of one thing. */
    keyOf: (item: Item[K]) => string;
    merge: (held: Item[K][], incoming: Item[K]) => Item[K][];
  };
} = {
  games: { schema: SavedGame, keyOf: originOf, merge: mergeGame },
  analyses: { schema: SavedAnalysis, keyOf: originOf, merge: mergeAnalysis },
  totals: { schema: Totals, keyOf: ({ game, device }) => `${game} ${device}`, merge: mergeTotals },
};

/** Makes each list by the same function. */
export function listsOf(make: <K extends Kind>(kind: K) => Item[K][]): Lists {
  return { games: make("games"), analyses: make("analyses"), totals: make("totals") };
}

export function itemsOf<K extends Kind>(lists: Lists, kind: K): Item[K][] {
  return lists[kind];
}

export function byKey<K extends Kind>(kind: K, items: Item[K][]): Map<string, Item[K][]> {
  const groups = new Map<string, Item[K][]>();
  for (const item of items) {
    const key = RULES[kind].keyOf(item);
    groups.set(key, [...(groups.get(key) ?? []), item]);
  }
  return groups;
}

/** The two in one. Applying the same changes twice does no harm. */
export function combine(first: Changes, then: Changes): Changes {
  // A copy that has changed since the player deleted it is spared.
  const isSpared = (copy: Copy): boolean =>
    !then.deleted.some((gone) => gone.id === copy.id && hasSeen(gone, copy));
  const spared = {
    ...first,
    games: first.games.filter(isSpared),
    analyses: first.analyses.filter(isSpared),
  };
  const lists = listsOf((kind) => {
    const { keyOf, merge } = RULES[kind];
    const groups = byKey(kind, itemsOf(spared, kind));
    for (const item of itemsOf(then, kind)) {
      groups.set(keyOf(item), merge(groups.get(keyOf(item)) ?? [], item));
    }
    return [...groups.values()].flat();
  });
  const settings = { ...first.settings, ...then.settings };
  return { ...lists, settings, deleted: [...first.deleted, ...then.deleted] };
}

export type Keys = Record<Kind, string[]>;

/** The keys of all that the changes touch. */
export function keysOf(changes: Changes): Keys {
  const keys = (kind: Kind): string[] => [
    ...new Set([
      ...byKey(kind, changes[kind]).keys(),
      ...changes.deleted.filter((gone) => gone.kind === kind).map(originOf),
    ]),
  ];
  return { games: keys("games"), analyses: keys("analyses"), totals: keys("totals") };
}

/** An entry that failed its check. */
export interface Fault {
  /** From 1. */
  number: number;
  /** The path of the first wrong field, such as `line.rules`. It is `line` for an illegal move. */
  field: string | null;
  value: unknown;
}

/** Parts the sound entries from the others, so that one damaged entry costs no more than itself. */
export function sift<T>(
  schema: v.GenericSchema<unknown, T>,
  entries: unknown[],
): { sound: T[]; faults: Fault[] } {
  const [sound, faults]: [T[], Fault[]] = [[], []];
  entries.forEach((value, index) => {
    const result = v.safeParse(schema, value, { abortEarly: true });
    if (result.success) sound.push(result.output);
    else faults.push({ number: index + 1, field: v.getDotPath(result.issues[0]), value });
  });
  return { sound, faults };
}

/** Undefined if the text is not JSON. */
export function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}
