/** IndexedDB. Each write merges with what is stored, in one transaction, so none can be stale. */

import { type IDBPDatabase, type IDBPTransaction, openDB } from "idb";
import * as v from "valibot";

import {
  byKey,
  type Changes,
  combine,
  type Damage,
  type Item,
  type Keys,
  keysOf,
  type Kind,
  KINDS,
  NOTHING,
  RULES,
  sift,
} from "./contents";
import { isBegun, Settings } from "./saved";

const NAME = "trapline";
const VERSION = 2;
const STORES = [...KINDS, "settings"];

export type Trouble = "full" | "blocked" | "later";

type Transaction = IDBPTransaction<unknown, string[], "readonly" | "readwrite">;

export interface Found {
  contents: Changes;
  damage: Damage[];
}

export function troubleOf(why: unknown): Trouble {
  const name = why instanceof Error ? why.name : "";
  if (name === "QuotaExceededError") return "full";
  return name === "VersionError" ? "later" : "blocked";
}

/** The settings, and what is under these keys. With no keys, everything. */
export function read(keys?: Keys): Promise<Found> {
  return connected((database) => readIn(database.transaction(STORES), keys));
}

/** Stores all of the changes, or none. */
export function write(changes: Changes): Promise<void> {
  return connected(async (database) => {
    const transaction = database.transaction(STORES, "readwrite");
    const work = writeIn(transaction, changes).catch((why: unknown) => {
      // A request that fails aborts the transaction by itself. A call that throws does not.
      if (!transaction.error) transaction.abort();
      throw why;
    });
    await Promise.all([work, transaction.done]).catch(async (why: unknown) => {
      const cause = transaction.error ?? why;
      if (troubleOf(cause) === "full") await recount(database);
      throw cause;
    });
  });
}

/**
 * Chromium can go on counting a refused write as used space, and so refuse every later one. It counts
 * again after a commit, and this one needs no room.
 */
async function recount(database: IDBPDatabase): Promise<void> {
  await database.delete("settings", "").catch(() => {});
}

/** No connection is held, so that none can go bad, or stand in the way of a later version. */
async function connected<T>(work: (database: IDBPDatabase) => Promise<T>): Promise<T> {
  const database = await openDB(NAME, VERSION, {
    upgrade(database) {
      for (const name of STORES) database.createObjectStore(name);
    },
  });
  try {
    return await work(database);
  } finally {
    database.close();
  }
}

async function readIn(transaction: Transaction, keys?: Keys): Promise<Found> {
  const damage: Damage[] = [];
  const soundOf = async <K extends Kind>(kind: K): Promise<Item[K][]> => {
    const { schema, keyOf } = RULES[kind];
    return (await entries(transaction, kind, keys?.[kind])).flatMap(([key, stored]) => {
      const isInPlace = v.check((item: Item[K]) => keyOf(item) === key);
      const { sound, faults } = sift(v.pipe(schema, isInPlace), [stored].flat());
      damage.push(...faults.map(({ value }) => ({ place: placeOf(kind, key), value })));
      return sound;
    });
  };
  const contents = {
    ...NOTHING,
    games: await soundOf("games"),
    analyses: await soundOf("analyses"),
    totals: await soundOf("totals"),
    settings: v.parse(Settings, Object.fromEntries(await entries(transaction, "settings"))),
  };
  return { contents, damage };
}

async function writeIn(
  transaction: IDBPTransaction<unknown, string[], "readwrite">,
  changes: Changes,
): Promise<void> {
  const keys = keysOf(changes);
  const { contents, damage } = await readIn(transaction, keys);
  const merged = combine(contents, changes);
  merged.games = merged.games.filter(isBegun);
  for (const kind of KINDS) {
    const [store, groups] = [transaction.objectStore(kind), byKey(kind, merged[kind])];
    for (const key of keys[kind]) {
      const damaged = damage.filter(({ place }) => place === placeOf(kind, key));
      const values = [...(groups.get(key) ?? []), ...damaged.map(({ value }) => value)];
      await (values.length > 0 ? store.put(values, key) : store.delete(key));
    }
  }
  for (const [name, value] of Object.entries(changes.settings)) {
    if (value !== undefined) await transaction.objectStore("settings").put(value, name);
  }
}

async function entries(
  transaction: Transaction,
  name: string,
  wanted?: string[],
): Promise<[string, unknown][]> {
  const store = transaction.objectStore(name);
  const keys = wanted ?? ((await store.getAllKeys()) as string[]);
  const values: unknown[] = await (wanted
    ? Promise.all(wanted.map((key) => store.get(key)))
    : store.getAll());
  return keys.flatMap((key, index) => (values[index] === undefined ? [] : [[key, values[index]]]));
}

function placeOf(kind: Kind, key: string): string {
  return `${kind}/${key}`;
}
