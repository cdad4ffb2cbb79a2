/**
 * What an address opens. Its source is one of these:
 *
 * - `id`: a stored analysis
 * - `saved`: a game that was played here
 * - `record`: a whole record, as PGN in gzip in base64url
 * - `game`, with `rules` and `position` if they are not the usual ones
 *
 * `ply` is the number of moves to the board, and `via` names the variations on the way: `3-1`
 * takes the second choice after three moves. `steps` is an Arimaa move in progress.
 */

import { type GameNode, GameRecord, ParseError } from "trapline";

import { gameOf, GAMES, type Line, lineAt, newLine, withSteps } from "../game/line";
import { recordOf } from "../library/record";
import { href } from "../shell/route";
import { shown } from "../shell/shown";
import { isBegun, type SavedAnalysis, type SavedGame, store } from "../storage";
import { Analysis, recordIn, type Source } from "./analysis";
import { endOf, makeMainLine, nodeAt, pathTo } from "./tree";

/** No record has a longer line. */
const MAX_MOVES = 100_000;

/** Rejects if a link is damaged. Gives null for a game or an analysis that is not stored here. */
export async function openAddress(params: URLSearchParams): Promise<Analysis | null> {
  const analysis = await openSource(params);
  if (!analysis) return null;
  // This loads the writer of records, so that no change waits for the network to be saved.
  await analysis.record().text("jsonl");
  if (params.has("ply")) analysis.goTo(nodeAt(analysis.root, pathIn(params)), params.get("steps"));

  const [node, line] = [analysis.node.value, analysis.line.value];
  try {
    // The play screen holds a fourth step back, and this board does not.
    if (line.soFar && withSteps(line).ply > node.ply) analysis.play(line.soFar);
  } catch {
    // The tree has changed since the address was written.
    analysis.goTo(node);
  }
  return analysis;
}

function pathIn(params: URLSearchParams): number[] {
  const via = params.get("via")?.split("_") ?? [];
  const choices = new Map(via.map((branch) => branch.split("-").map(Number) as [number, number]));
  const length = Math.min(Number(params.get("ply")), MAX_MOVES);
  return Array.from({ length }, (_, ply) => choices.get(ply) ?? 0);
}

async function openSource(params: URLSearchParams): Promise<Analysis | undefined> {
  const [id, saved, packed] = [params.get("id"), params.get("saved"), params.get("record")];
  if (id !== null) {
    const found = store.analyses.peek().find((it) => it.id === id);
    return found && ofStored(found);
  } else if (saved !== null) {
    const found = store.get(saved);
    return found && ofGame(found);
  } else if (packed !== null) {
    return ofRecord(await recordIn(fromBase64(packed)), { record: packed });
  }
  return params.size > 0 ? ofStart(startIn(params)) : ofGameInHand();
}

/** The game that was on the screen, or the latest analysis if no game had begun there. */
async function ofGameInHand(): Promise<Analysis> {
  const line = shown.peek() ?? store.current(store.settings.peek().game).line;
  const isShown = ({ line: whole }: SavedGame): boolean =>
    JSON.stringify(lineAt(whole, line.moves.length)) === JSON.stringify({ ...line, soFar: null });
  const current = store.current(line.game);
  // A replay shows the first moves of a listed game.
  const game = isShown(current) ? current : store.games.peek().find(isShown);
  if (game && isBegun(game)) {
    const analysis = await ofGame(game);
    analysis.goTo(analysis.node.value.path()[line.moves.length] ?? analysis.root, line.soFar);
    return analysis;
  }
  const latest = store.analyses.peek().find((it) => it.game === line.game);
  return latest ? ofStored(latest) : ofStart(newLine(line.game, current.line.rules));
}

async function ofStored(saved: SavedAnalysis): Promise<Analysis> {
  const analysis = new Analysis(await recordIn(saved.text), { id: saved.id }, { saved });
  analysis.goTo(nodeAt(analysis.root, saved.path));
  return analysis;
}

/** A game has one analysis, which gains the moves that were played since it was stored. */
async function ofGame(game: SavedGame): Promise<Analysis> {
  const { line } = game;
  const id = `of-${game.id.replace("~", "-")}`;
  const saved = store.analyses.peek().find((it) => it.id === id);
  const played = recordOf(game);
  const root = (saved ? await recordIn(saved.text) : played).tree();
  const end = line.moves.reduce((node, move) => node.add(move), root);
  makeMainLine(end);
  const options = { saved, id, rules: line.rules };
  const analysis = new Analysis(new GameRecord(played.tags, root), { saved: game.id }, options);
  analysis.goTo(nodeAt(analysis.root, pathTo(end)), line.soFar);
  return analysis;
}

function ofStart(line: Line): Analysis {
  const record = new GameRecord({}, gameOf(line));
  return new Analysis(record, startParams(line), { rules: line.rules });
}

function ofRecord(record: GameRecord, source: Source): Analysis {
  const analysis = new Analysis(record, source);
  analysis.goTo(endOf(analysis.root));
  return analysis;
}

/** Stores a record that was pasted or read from a file, and returns the address that opens it. */
export async function keep(record: GameRecord): Promise<Source> {
  const analysis = ofRecord(record, {});
  const text = await analysis.record().text("jsonl");
  const same = store.analyses.peek().find((it) => it.text === text);
  if (!same) await analysis.save();
  const { ply, turn } = record.game;
  const place = { ply: String(ply), ...(turn?.soFar && { steps: turn.soFar }) };
  return { ...(same ? { id: same.id } : analysis.source.value), ...place };
}

/** The game, rules and position that an address names. Only the game is checked. */
export function startIn(params: URLSearchParams): Line {
  const game = GAMES.find((name) => name === params.get("game"));
  if (!game) throw new ParseError("the address names no game", "syntax");
  return { ...newLine(game, params.get("rules") ?? undefined), start: params.get("position") };
}

export function startParams({ game, rules, start }: Line): Source {
  return { game, ...(rules !== "standard" && { rules }), ...(start && { position: start }) };
}

export function placeParams(node: GameNode, soFar: string | null): Source {
  const via = pathTo(node).flatMap((index, ply) => (index ? `${ply}-${index}` : []));
  return {
    ply: String(node.ply),
    ...(via.length > 0 && { via: via.join("_") }),
    ...(soFar && { steps: soFar }),
  };
}

export function linkToPosition(line: Line): string {
  const steps = line.soFar && { ply: "0", steps: line.soFar };
  return href("analysis", { ...startParams({ ...line, start: gameOf(line).position }), ...steps });
}

/** It holds the whole record, and opens at the position on the board. */
export async function linkToRecord({ node, soFar }: Analysis, text: string): Promise<string> {
  const place = placeParams(node.value, soFar.value);
  const packed = new Blob([text]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(packed).arrayBuffer());
  // The record comes last, so that a link that is cut short cannot pass for a whole one.
  return href("analysis", { ...place, record: toBase64(bytes) });
}

function toBase64(bytes: Uint8Array): string {
  const text = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return text.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

function fromBase64(text: string): Uint8Array {
  const bytes = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
  return Uint8Array.from(bytes, (byte) => byte.charCodeAt(0));
}
