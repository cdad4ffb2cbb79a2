/** The engine beside the command that TRAPLINE names, on the same searches. */

import { execFileSync } from "node:child_process";
import { fileURLToPath } from "node:url";

import { launch, open, serve } from "../tests/browser.js";
import { heading, median, ROUNDS, row } from "./measure.js";

const NODES = 2_000_000;
const POSITIONS = {
  jungle: "7/1d1w1c1/1lp2te/1r5/7/5R1/ETW1PL1/2C1D2/7 w 18 10",
  arimaa: "s [rr...r.rr.cd.cr..h.E.dh..H..e..r.....m..RD.C.CH..R.M.D.RRRR...RR]",
};

/** It runs in Node and in the page. Like the command, it starts with an empty table. */
async function search(entry, name, position, nodes) {
  const { Engine, Game } = await import(entry);
  const engine = new Engine({ hashMb: 16 });
  const found = await engine.search(new Game(name, { position }), { nodes });
  engine.close();
  return found.nodes / found.seconds;
}

function native(name, position) {
  const words = ["analyse", name, "--position", position, "--nodes", NODES, "--hash", 16, "--json"];
  const found = JSON.parse(execFileSync(process.env.TRAPLINE ?? "trapline", words));
  return found.nodes / found.seconds;
}

const server = await serve(fileURLToPath(new URL("..", import.meta.url)));
const browser = await launch("chromium");
try {
  const page = await open(browser, `${server.address}dist/index.js`);
  heading("million nodes a second", "native", "Node", "ratio", "Chromium", "ratio");
  for (const [name, position] of Object.entries(POSITIONS)) {
    const rounds = [];
    while (rounds.length < ROUNDS) {
      rounds.push([
        native(name, position),
        await search("trapline", name, position, NODES),
        await page.evaluate(search, "/dist/index.js", name, position, NODES),
      ]);
    }
    const rate = (which) => (median(rounds.map((round) => round[which])) / 1e6).toFixed(2);
    const ratio = (which) => median(rounds.map((round) => round[which] / round[0])).toFixed(2);
    row(name, rate(0), rate(1), ratio(1), rate(2), ratio(2));
  }
} finally {
  await browser.close();
  server.close();
}
