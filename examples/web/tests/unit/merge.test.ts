import { expect, test } from "@playwright/test";

import { combine, NOTHING } from "../../src/storage/contents";
import { follow, Writer } from "../../src/storage/merge";
import { newAnalysis, newGame, type SavedGame } from "../../src/storage/saved";
import { RED_WINS, SETUPS } from "../games";
import { countsOf, holding, movesOf, Tab } from "./copies";

const [a, b] = [new Tab(), new Tab()];
const OPENING = RED_WINS.slice(0, 4);
const ALMOST_WON = RED_WINS.slice(0, -1);
const WON_LATER = [...ALMOST_WON, "g3g4", "a9a8", "d8d9"];

/** The order in which copies come must not matter. */
function expectKept(copies: SavedGame[], ...lines: string[][]): void {
  for (const order of [copies, copies.toReversed(), [...copies, ...copies]]) {
    expect(movesOf(holding(...order)).sort()).toEqual(lines.sort());
  }
}

test("a later copy replaces an earlier one, even if it took moves back", () => {
  const first = a.begin(OPENING);
  expectKept([first, b.play(first, ALMOST_WON)], ALMOST_WON);
  expectKept([first, b.play(first, ["c3d3"])], ["c3d3"]);
  expectKept([first, b.play(first, ["g3g4"])], ["g3g4"]);
});

test("of copies changed apart, one that has all of the other's moves replaces it", () => {
  const first = a.begin(OPENING);
  expectKept([first, a.play(first, RED_WINS.slice(0, 6)), b.play(first, ALMOST_WON)], ALMOST_WON);
});

test("copies that went two ways are both kept, and each tab follows its own", () => {
  const first = a.begin(OPENING);
  const [left, right] = [a.play(first, [...OPENING, "g3g4"]), b.play(first, [...OPENING, "a3a4"])];
  const { games } = holding(first, left, right);
  expect(games.map(({ id }) => id)).toEqual([first.id, `${first.id}~2`]);
  expect([follow(games, left), follow(games, right)]).toEqual(games);

  // The second tab moves again before it hears of its new id.
  const further = b.play(right, [...OPENING, "a3a4", "a7a6"]);
  expect(movesOf(holding(...games, further))).toEqual([left.line.moves, further.line.moves]);
});

test("a tab that writes from a stale copy overwrites nothing, not even its own moves", () => {
  const first = a.begin(OPENING);
  const stale = [...OPENING, "g3g4"];
  expectKept([first, a.play(first, ALMOST_WON), a.play(first, stale)], ALMOST_WON, stale);
});

test("two answers of the computer to one move are one game, with the first answer", () => {
  const first = a.begin(["g3g4"], { opponent: "computer" });
  const [one, other] = [a.play(first, ["g3g4", "a7a6"]), b.play(first, ["g3g4", "g7g6"])];
  const held = holding(first, one, other);
  expect(movesOf(held)).toEqual([one.line.moves]);
  expect(follow(held.games, other)).toBe(held.games[0]);

  const replied = b.play(other, ["g3g4", "g7g6", "a3a4"]);
  expectKept([one, replied], replied.line.moves);
});

test("steps and arranged setups count as the further copy", () => {
  const first = a.begin(SETUPS, {}, "arimaa");
  const [stepped, idle] = [a.play(first, SETUPS, "Ee2n"), b.play(first, SETUPS)];
  for (const held of [holding(stepped, idle), holding(idle, stepped)]) {
    expect(held.games.map(({ line }) => line.soFar)).toEqual(["Ee2n"]);
  }
});

test("a game counts once, however often and in however many ways it is finished", () => {
  const first = a.begin(ALMOST_WON, { opponent: "computer" });
  const won = a.play(first, RED_WINS);
  expectKept([first, won, b.play(first, RED_WINS)], RED_WINS);
  const held = holding(first, won, b.play(first, WON_LATER));
  expect(movesOf(held)).toEqual([RED_WINS, WON_LATER]);
  expect(countsOf(held)).toEqual([1, 1, 0, 0]);
});

test("two games with the same moves are two games", () => {
  const games = [0, 1].map((side) =>
    a.begin(RED_WINS, { opponent: "computer", side: side ? 1 : 0 }),
  );
  expect(countsOf(holding(...games, a.begin(RED_WINS), a.begin(RED_WINS)))).toEqual([4, 1, 1, 0]);
});

test("the end of a game is not taken back, but its next level may be chosen", () => {
  const won = a.begin(RED_WINS);
  expectKept([won, a.play(won, OPENING)], RED_WINS);
  const { games } = holding(won, a.play({ ...won, level: "hard" }, RED_WINS));
  expect(games.map(({ level }) => level)).toEqual(["hard"]);
});

test("a game that came with its moves is played, but is no win", () => {
  const given = newGame(a.begin(ALMOST_WON).line, { opponent: "computer", level: "hard", side: 0 });
  expect(countsOf(holding(a.play(given, RED_WINS)))).toEqual([1, 0, 0, 0]);
});

test("a deletion spares moves that the player had not seen", () => {
  const first = a.begin(OPENING);
  const deletion = { ...NOTHING, deleted: [{ ...first, kind: "games" as const }] };
  expect(movesOf(combine(holding(first), deletion))).toEqual([]);
  expect(movesOf(combine(holding(b.play(first, ALMOST_WON)), deletion))).toEqual([ALMOST_WON]);
});

test("an analysis that two tabs changed is kept twice", () => {
  const [one, other] = [new Writer(), new Writer()];
  const first = one.sign(newAnalysis("jungle", "first", []));
  const analyses = [
    first,
    one.sign({ ...first, text: "one" }),
    other.sign({ ...first, text: "other" }),
    first,
  ];
  const held = combine(NOTHING, { ...NOTHING, analyses });
  expect(held.analyses.map(({ text }) => text)).toEqual(["one", "other"]);
});
