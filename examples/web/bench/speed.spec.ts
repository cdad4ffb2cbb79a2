/** The engine in the page beside the command: `make bench-web`. It reports, and judges nothing. */

import { execFileSync } from "node:child_process";

import type { Answer, Found } from "../src/engine";
import { saved, SETUPS } from "../tests/games";
import { test } from "../tests/site";

const ROUNDS = 7;

type Search = Pick<Found, "nodes" | "seconds">;

function median(values: number[]): number {
  return values.sort((a, b) => a - b)[values.length >> 1] ?? NaN;
}

for (const [game, moves] of [
  ["jungle", ["g3g4", "a7a6"]],
  ["arimaa", SETUPS],
] as const) {
  test(`${game}: nodes a second`, async ({ site, page }) => {
    let hear: (found: Search) => void = () => {};
    await page.exposeFunction(
      "report",
      (answer: Answer) => "found" in answer && hear(answer.found),
    );
    await page.addInitScript(`Worker = class extends Worker {
      constructor(...given) {
        super(...given);
        this.addEventListener("message", ({ data }) => report(data));
      }
    }`);
    await site.open(saved(game, [...moves]));
    const list = game === "jungle" ? moves.join(" ") : `1g ${moves[0]} 1s ${moves[1]}`;
    const words = [
      "analyse",
      game,
      "--position",
      list,
      "--seconds",
      "0.8",
      "--hash",
      "16",
      "--json",
    ];

    const rounds: [web: number, native: number][] = [];
    while (rounds.length < ROUNDS) {
      // Both start with an empty table.
      await page.reload();
      const [web] = await Promise.all([
        new Promise<Search>((it) => (hear = it)),
        site.press("hint"),
      ]);
      const output = execFileSync(process.env.TRAPLINE ?? "trapline", words, { encoding: "utf8" });
      const native = JSON.parse(output) as Search;
      rounds.push([web.nodes / web.seconds, native.nodes / native.seconds]);
    }
    const rates = ([0, 1] as const).map((side) => median(rounds.map((it) => it[side])).toFixed(0));
    const ratio = median(rounds.map(([web, native]) => web / native)).toFixed(2);
    console.log(`| ${game} | ${rates.join(" | ")} | ${ratio} |`);
  });
}
