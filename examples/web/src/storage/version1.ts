/** Reads what version 1 stored and exported. Its items in `localStorage` are never changed. */

import * as v from "valibot";

import { GAMES } from "../game/line";
import { type Changes, combine, type Damage, NOTHING, parseJson, sift } from "./contents";
import { isBegun, isFinished, SavedGame, Settings, Totals } from "./saved";

const Stored = v.object({ version: v.literal(1), value: v.unknown() });

export const OldGame = v.pipe(
  v.looseObject({ line: v.looseObject({}) }),
  v.transform((old): unknown => ({
    ...old,
    line: { ...old.line, start: null },
    // Version 1 did not say what a copy was made from, so each of its copies has its own writer.
    edits: { [`v1-${String(old.time)}`]: 1 },
    weakest: null,
    given: 0,
    tallied: null,
  })),
  SavedGame,
  v.transform((saved): SavedGame => {
    const hasAnswered = saved.opponent === "computer" && saved.line.moves.length > 1 - saved.side;
    const tallied = isFinished(saved) ? saved.id : null;
    return { ...saved, weakest: hasAnswered ? saved.level : null, tallied };
  }),
);

/**
 * When a game ended, version 1 listed it under a new id, and left it on the board under the old.
 * The two become one game with the old id, which any earlier export of it has too.
 */
export function joinGames(current: SavedGame[], finished: SavedGame[]): SavedGame[] {
  const games = [...finished];
  for (const saved of current) {
    const isTwin = ({ time, line }: SavedGame): boolean =>
      time === saved.time && JSON.stringify(line) === JSON.stringify(saved.line);
    const twin = games.find(isTwin);
    if (twin) games[games.indexOf(twin)] = { ...twin, id: saved.id };
    else games.push(saved);
  }
  return games;
}

/** Gives a game the id that it has here, if it came before without its twin or with it. */
export function rejoin(incoming: SavedGame[], held: SavedGame[]): SavedGame[] {
  const ids = new Map(held.filter((it) => it.tallied).map(({ tallied, id }) => [tallied, id]));
  return incoming.map((saved) => ({ ...saved, id: ids.get(saved.tallied) ?? saved.id }));
}

/**
 * What `held` lacks of these items, or null if it lacks nothing. They are read at each start,
 * because a tab of version 1 may have stayed open and added to them.
 */
export function migrate(
  items: Record<string, string>,
  held: Changes,
): { changes: Changes | null; damage: Damage[] } {
  const damage: Damage[] = [];
  /** Version 1 moved an item with any damage to a second key, where most of it may be sound. */
  const entriesOf = <T>(name: string, schema: v.GenericSchema<unknown, T>): T[] =>
    [`${name}.damaged`, name].flatMap((place) => {
      const text = items[place];
      if (text === undefined) return [];
      const stored = v.safeParse(Stored, parseJson(text));
      const { sound, faults } = sift(
        schema,
        stored.success ? [stored.output.value].flat() : salvage(text),
      );
      if (!stored.success || faults.length > 0) damage.push({ place, value: text });
      return sound;
    });

  const current = GAMES.flatMap((game) => entriesOf(`current.${game}`, OldGame));
  const finished = new Map(entriesOf("finished", OldGame).map((saved) => [markOf(saved), saved]));
  const games = joinGames(current, [...finished.values()]);
  const totals = entriesOf("results", Totals);
  const [chosen] = entriesOf("settings", v.looseObject({})).slice(-1);

  const { migrated } = held.settings;
  const isNew = (saved: SavedGame): boolean => !migrated?.includes(markOf(saved));
  const settings: Settings = {
    migrated: [...new Set([...(migrated ?? []), ...games.map(markOf)])],
  };
  const added = rejoin(games.filter(isNew), held.games);
  for (const saved of added) {
    if (current.some(({ id }) => id === saved.id)) settings[saved.line.game] = saved;
  }
  if (chosen && !migrated) {
    const wanted = { ...chosen, language: chosen.language === "zh" ? "zh-Hans" : chosen.language };
    Object.assign(settings, v.parse(v.pick(Settings, ["game", "language"]), wanted));
  }
  const changes = { ...NOTHING, games: added.filter(isBegun), totals, settings };
  const hasNewTotals = combine(held, changes).totals.some((it) => !held.totals.includes(it));
  return {
    changes: added.length > 0 || hasNewTotals || (chosen && !migrated) ? changes : null,
    damage,
  };
}

/** Tells the states of a game apart. It is the same for a listed game with its twin and without. */
function markOf({ id, tallied, time }: SavedGame): string {
  return `${tallied ?? id} ${time}`;
}

/** The entries that are whole in JSON that is not. Version 1 began and ended each in the same way. */
function salvage(text: string): unknown[] {
  return text.split(/(?=\{"(?:id|device)":)/).flatMap((part) => {
    const [entry] = /^.*?"(?:time|draws)":\d+\}/.exec(part) ?? [];
    return entry ? [parseJson(entry)] : [];
  });
}
