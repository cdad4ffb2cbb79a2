import { expect, test } from "@playwright/test";

import { type Changes, combine, NOTHING } from "../../src/storage/contents";
import { migrate } from "../../src/storage/version1";
import { RED_WINS, saved, SETUPS } from "../games";
import { countsOf, imported, movesOf, sample, Tab } from "./copies";

type Items = Record<string, string>;

const PLAIN = JSON.parse(sample("storage-v1")) as Items;
/** A cut list that was set aside, an ended game still on its board, and a setup under way. */
const SET_ASIDE = JSON.parse(sample("storage-v1-set-aside")) as Items;
const ARRANGED = "Ea1 Rb1 Rc1 Dd1 De1 Rf1 Rg1 Rh1 Ra2 Hb2 Cc2 Md2 Re2 Cf2 Hg2 Rh2";

function migrated(items: Items, held = NOTHING): Changes {
  return combine(held, migrate(items, held).changes ?? NOTHING);
}

function edited(items: Items, name: string, from: string, to: string): Items {
  expect(items[name]).toContain(from);
  return { ...items, [name]: items[name]?.replace(from, to) ?? "" };
}

test("storage and its export open whole, and are the same games", () => {
  const held = migrated(PLAIN);
  expect(movesOf(held)).toEqual([RED_WINS, ["g3g4", "a7a6"], SETUPS]);
  expect(countsOf(held)).toEqual([1, 1, 0, 0]);
  expect(held.settings).toMatchObject({
    game: "arimaa",
    language: "zh-Hans",
    jungle: { line: { rules: "standard,no_capture_limit=100" }, opponent: "person", level: "easy" },
    arimaa: { line: { soFar: "Ee2n Ee3n" }, time: 1798274044609 },
  });
  expect(imported(NOTHING, sample("export-v1")).held.games).toEqual(held.games);
  expect(imported(held, sample("export-v1")).held).toEqual(held);
});

test("sound games come out of what was set aside, and an ended game is listed once", () => {
  const held = migrated(SET_ASIDE);
  expect(held.games.map(({ line }) => line.moves.length)).toEqual([13, 20, 13, 0]);
  expect(held.settings.arimaa?.line.soFar).toBe(ARRANGED);
  // The level was changed to Hard after the end.
  expect(held.settings.jungle).toMatchObject({ id: "a8f30d3174946627", weakest: "easy" });
  expect(countsOf(held)).toEqual([4, 2, 0, 0]);
  expect(migrate(SET_ASIDE, NOTHING).damage).toEqual([
    { place: "finished.damaged", value: SET_ASIDE["finished.damaged"] },
  ]);
});

test("a game is taken in once, so a deleted one stays deleted", () => {
  for (const items of [PLAIN, SET_ASIDE]) {
    expect(migrate(items, { ...migrated(items), games: [] }).changes).toBeNull();
  }
  expect(migrate({}, NOTHING).changes).toBeNull();
});

test("what a tab of version 1 adds later is taken in too", () => {
  const moved = edited(PLAIN, "current.jungle", '"a7a6"', '"a7a6","a3a4"');
  const later = edited(moved, "current.jungle", "1798274044299", "1798274055555");
  expect(movesOf(migrated(later, migrated(PLAIN)))).toEqual([
    RED_WINS,
    ["g3g4", "a7a6", "a3a4"],
    SETUPS,
  ]);
});

test("damage to any one item costs no other", () => {
  for (const name of Object.keys(PLAIN)) {
    for (const text of [
      "",
      "null",
      "{",
      '{"version":1}',
      '{"version":7,"value":3}',
      '{"version":1,"value":[4]}',
    ]) {
      const items = { ...PLAIN, [name]: text };
      const held = migrated(items);
      expect(held.games).toHaveLength(["results", "settings"].includes(name) ? 3 : 2);
      expect(countsOf(held)).toEqual([1, 1, 0, 0]);
      expect(migrate(items, NOTHING).damage).toEqual([{ place: name, value: text }]);
    }
  }
});

test("an untouched setup is no game, but its options stay", () => {
  const held = migrated(edited(SET_ASIDE, "current.arimaa", ARRANGED, SETUPS[0] ?? ""));
  expect(held.games.filter(({ line }) => line.game === "arimaa")).toEqual([]);
  expect(held.settings.arimaa).toMatchObject({ level: "easy", opponent: "computer" });
});

test("a turn in progress opens, with a capture in it or in the middle of a push", () => {
  const moves = [...SETUPS, "Ee2n Ee3n Ee4n Ee5n", "ed7s ed6s"];
  for (const soFar of ["Cc2n Cc3x", "me7w", "Ee6w me7s"]) {
    const game = saved("arimaa", moves);
    const line = { ...game.line, rules: "pre-2008", soFar };
    const held = migrated({
      "current.arimaa": JSON.stringify({ version: 1, value: { ...game, line } }),
    });
    expect(held.games).toMatchObject([{ line }]);
  }
});

test("a game exported under way, and again when ended, is one finished game in any order", () => {
  const files = [sample("export-v1-under-way"), sample("export-v1-ended")];
  for (const order of [files, files.toReversed()]) {
    const held = order.reduce((held, file) => imported(held, file).held, NOTHING);
    expect(movesOf(held).sort()).toEqual([[], SETUPS, RED_WINS]);
    expect(countsOf(held)).toEqual([4, 2, 0, 0]);
  }
});

test("a game that both versions finished counts once", () => {
  const { held } = imported(NOTHING, sample("export-v1-under-way"));
  const games = held.games.slice(0, 1).map((saved) => new Tab().play(saved, RED_WINS));
  const finished = combine(held, { ...NOTHING, games });
  expect(countsOf(finished)).toEqual([4, 2, 0, 0]);
  expect(countsOf(imported(finished, sample("export-v1-ended")).held)).toEqual([4, 2, 0, 0]);
});

test("a listed game is known again after it has left its board", () => {
  const file = { ...(JSON.parse(sample("export-v1-ended")) as object), current: [] };
  expect(imported(migrated(SET_ASIDE), JSON.stringify(file)).report.games).toMatchObject({
    added: 0,
    known: 1,
  });
});
