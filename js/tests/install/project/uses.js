/** What a user's program does, in Node or in a page. Its types are checked too. */

import { Engine, Game, readGames, review } from "trapline";

export const game = new Game("jungle", { position: "l6/7/3C3/7/7/7/7/7/7 w" });
const engine = new Engine();

export async function bestMove() {
  return (await engine.search(game, { depth: 4 })).move;
}

export async function stoppedSearch() {
  const controller = new AbortController();
  const options = {
    seconds: Infinity,
    signal: controller.signal,
    onInfo: () => controller.abort(),
  };
  return engine.search(new Game("jungle"), options).catch((error) => error.name);
}

export async function arimaaSetup() {
  const { move } = await engine.search(new Game("arimaa"), { level: "easy" });
  return move.split(" ").length;
}

export async function fault() {
  const [record] = await readGames('[FEN "7/3C3/7/7/7/7/7/3c3/7 w"] 1. d8c8 *');
  return (await review(record, { engine, depth: 4 })).moves[0].fault;
}
