import { expect, test } from "@playwright/test";

import { NOTHING } from "../../src/storage/contents";
import { readExport, writeExport } from "../../src/storage/transfer";
import { RED_WINS } from "../games";
import { countsOf, holding, imported, movesOf, sample, Tab } from "./copies";

const tab = new Tab();
const NONE = { added: 0, updated: 0, forked: 0, known: 0 };

test("an export of version 2 opens whole, and is written again as it was", () => {
  const { held, report } = imported(NOTHING, sample("export-v2"));
  expect(report).toMatchObject({
    games: { added: 5 },
    analyses: { added: 1 },
    faults: [],
  });
  expect(countsOf(held)).toEqual([2, 1, 0, 0]);
  expect(writeExport(held, [])).toBe(sample("export-v2"));
});

test("the report says what was new, what went on, what went another way and what was here", () => {
  const games = [tab.begin(["g3g4"]), tab.begin(["a3a4"]), tab.begin(["c3d3"])] as const;
  const away = new Tab();
  const here = holding(games[0], tab.play(games[1], ["a3a4", "a7a6"]), games[2]);
  const there = holding(
    away.play(games[0], ["g3g4", "a7a6"]),
    away.play(games[1], ["a3a4", "g7g6"]),
    games[2],
    away.begin(RED_WINS),
  );
  const first = imported(here, writeExport(there, []));
  expect(first.report.games).toEqual({ added: 1, updated: 1, forked: 1, known: 1 });
  const again = imported(first.held, writeExport(there, []));
  expect(again.report.games).toEqual({ ...NONE, known: 4 });
  expect(again.held).toEqual(first.held);
});

test("a thousand games go through a file", () => {
  const games = Array.from({ length: 1001 }, () => tab.begin(RED_WINS));
  const { held } = imported(NOTHING, writeExport({ ...NOTHING, games }, []));
  expect(countsOf(held)).toEqual([1001, 0, 0, 0]);
});

test("games dated ahead get today's date, once, and push no other out", () => {
  const own = tab.begin(["g3g4"]);
  const games = Array.from({ length: 25 }, () => ({ ...tab.begin(RED_WINS), time: 8e15 }));
  const file = writeExport({ ...NOTHING, games }, []);
  const { held, report } = imported(holding(own), file);
  expect([held.games.length, report.redated]).toEqual([26, 25]);
  expect(held.games.filter(({ time }) => time > Date.now() + 1)).toEqual([]);
  expect(imported(held, file).report).toMatchObject({ games: { ...NONE, known: 25 }, redated: 0 });
});

for (const [wrong, right, list, field] of [
  ["d8d6", "d8d9", "finished", "line"],
  ['"soFar":"Ee2n Ee5n"', '"soFar":"Ee2n Ee3n"', "current", "line"],
  ['"level":"mad"', '"level":"easy"', "current", "level"],
  ['"time":"today"', '"time":1798274043766', "finished", "time"],
  ['"wins":-1', '"wins":1', "results", "wins"],
] as const) {
  test(`an entry with ${wrong} is named, and the others are taken`, () => {
    const { held, report } = imported(NOTHING, sample("export-v1").replace(right, wrong));
    expect(report.faults).toMatchObject([{ list, field }]);
    expect(movesOf(held).length + held.totals.length).toBe(3);
  });
}

test("a file that cannot be read is refused with its cause", () => {
  const file = sample("export-v2");
  for (const [text, refusal] of [
    ["", "notExport"],
    ["null", "notExport"],
    ["1. g3g4 a7a6", "notExport"],
    [file.slice(0, -20), "broken"],
    [file.replace('"games"', '"Games"'), "broken"],
    [file.replace('"version":2', '"version":0'), "broken"],
    [file.replace('"version":2', '"version":3'), "laterFile"],
  ] as const) {
    expect(readExport(text, NOTHING)).toBe(refusal);
  }
});
