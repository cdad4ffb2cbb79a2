/** Files: everything, to take to another device, and one game as a record. */

import type { Library } from "./library";
import { record, view } from "./rules";
import {
  list,
  readFinishedGame,
  readGame,
  readTally,
  readVersioned,
  type SavedGame,
  type Tally,
  VERSION,
} from "./saved";

const FORMAT = "trapline-web";
const MAX_MEGABYTES = 10;

export interface Bundle {
  current: SavedGame[];
  finished: SavedGame[];
  results: Tally[];
}

export function exportAll(library: Library): void {
  library.catchUp();
  const { currentGames: current, finished, tallies: results } = library;
  const bundle: Bundle = { current, finished, results };
  const json = JSON.stringify({ format: FORMAT, version: VERSION, ...bundle });
  download(`trapline-${day(Date.now())}.json`, `${json}\n`);
}

/** All of it is checked before any is used. */
export async function readBundle(file: File): Promise<Bundle> {
  if (file.size > MAX_MEGABYTES * 1e6) throw new Error(`it is over ${MAX_MEGABYTES} MB`);
  const all = readVersioned(await file.text());
  if (all.format !== FORMAT) throw new Error(`"format" must be "${FORMAT}"`);
  return {
    current: list("current", all.current, 2).map(readGame),
    finished: list("finished", all.finished).map(readFinishedGame),
    results: list("results", all.results, 500).map(readTally),
  };
}

export function exportRecord(saved: SavedGame): void {
  const { line, opponent, level, side, time } = saved;
  const players = view(line).sides.map((name, player): [string, string] => [
    name.charAt(0).toUpperCase() + name.slice(1),
    opponent === "computer" && player !== side ? `trapline (${level})` : "Player",
  ]);
  const text = record(line, [["Date", day(time).replaceAll("-", ".")], ...players]);
  download(`${line.game}-${day(time)}.pgn`, text);
}

function day(time: number): string {
  const date = new Date(time);
  const parts = [date.getFullYear(), date.getMonth() + 1, date.getDate()];
  return parts.map((part) => String(part).padStart(2, "0")).join("-");
}

function download(name: string, text: string): void {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
