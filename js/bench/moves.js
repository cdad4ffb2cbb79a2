/** Random games beside chess.js, and the cost of a move late in a game. Times are the CPU's. */

import { Chess } from "chess.js";
import { Game } from "trapline";

import { heading, median, ROUNDS, row } from "./measure.js";

const MOST_PLIES = 200;

function seconds(work) {
  const before = process.cpuUsage();
  work();
  const { user, system } = process.cpuUsage(before);
  return (user + system) / 1e6;
}

/** Moves a second. */
function randomPlay(count, start, list, play) {
  const time = seconds(() => {
    for (let done = 0, game = start(), ply = 0; done < count;) {
      const moves = list(game);
      if (moves.length === 0 || ply++ === MOST_PLIES) {
        [game, ply] = [start(), 0];
      } else {
        play(game, moves[Math.floor(Math.random() * moves.length)]);
        done++;
      }
    }
  });
  return count / time;
}

const rounds = Array.from({ length: ROUNDS }, () => [
  randomPlay(
    300_000,
    () => new Game("jungle"),
    (game) => game.legalMoves(),
    (game, move) => game.push(move),
  ),
  randomPlay(
    2000,
    () => new Chess(),
    (game) => game.moves(),
    (game, move) => game.move(move),
  ),
]);
const rates = [0, 1].map((which) => Math.round(median(rounds.map((round) => round[which]))));
heading("random moves a second", "trapline, Jungle", "chess.js, chess", "ratio");
row("List, pick and play", ...rates, median(rounds.map(([ours, peer]) => ours / peer)).toFixed(0));

/** Microseconds to play a move and take it back. */
function cost(game, move) {
  const time = seconds(() => {
    for (let count = 0; count < 10_000; count++) {
      game.push(move);
      game.pop();
    }
  });
  return time * 100;
}

/** Two lions go to and fro. */
function longJungle(plies) {
  const round = ["g1g2", "a9a8", "g2g1", "a8a9"];
  const moves = Array.from({ length: plies }, (_, ply) => round[ply % 4]);
  return [new Game("jungle", { rules: "no_capture_limit=none", moves }), round[0]];
}

/** Random steps that capture nothing, by any piece but a rabbit. */
function longArimaa(plies) {
  const position = "g [rrrddrrrrhcemchr................................RHCMECHRRRRDDRRR]";
  const game = new Game("arimaa", { position });
  const quietStep = () => {
    const isQuiet = (it) => it.kind === "move" && it.piece.role !== "rabbit" && !it.captures[0];
    const steps = game.choices().filter((it) => isQuiet(it) && game.isLegal(it.text));
    return steps[Math.floor(Math.random() * steps.length)].text;
  };
  while (game.ply < plies) game.push(quietStep());
  return [game, quietStep()];
}

heading("µs for `push` and `pop`", "after 4 moves", "after 4,000 moves");
for (const [name, long] of Object.entries({ Jungle: longJungle, Arimaa: longArimaa })) {
  const games = [long(4), long(4000)];
  const rounds = Array.from({ length: ROUNDS }, () => games.map((game) => cost(...game)));
  row(name, ...[0, 1].map((which) => median(rounds.map((round) => round[which])).toFixed(1)));
}
