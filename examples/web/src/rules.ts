/** The rules, which are the crates'. These types are those of `wasm/src/state.rs` and `view.rs`. */

import * as wasm from "../generated/trapline_web";

export const GAMES = ["jungle", "arimaa"] as const;
export const LEVELS = ["easy", "normal", "hard"] as const;

export type GameName = (typeof GAMES)[number];
export type Level = (typeof LEVELS)[number];
/** 0 is red or gold. */
export type Player = 0 | 1;
export type Side = "red" | "blue" | "gold" | "silver";
export type Role =
  | "rat"
  | "rabbit"
  | "cat"
  | "dog"
  | "wolf"
  | "leopard"
  | "horse"
  | "tiger"
  | "camel"
  | "lion"
  | "elephant";
export type Reason =
  "den" | "goal" | "elimination" | "immobilization" | "no_capture" | "repetition";
export type Switch =
  | "elephant_takes_rat"
  | "dog_over_wolf"
  | "rats_fight_in_water"
  | "rats_fight_across_bank"
  | "water_rat_takes_elephant"
  | "own_rat_blocks_jump"
  | "own_traps_weaken"
  | "trapped_pieces_attack"
  | "equals_both_die"
  | "repetition_draw"
  | "lion_jumps"
  | "tiger_jumps"
  | "leopard_jumps"
  | "chase"
  | "no_capture_limit";

export interface Line {
  game: GameName;
  rules: string;
  moves: string[];
  /** Arimaa: the steps of a turn in progress, or a setup that is being arranged. */
  soFar: string | null;
}

export type Action =
  | { move: string }
  | { undo: number }
  | { step: string }
  | { arrange: string | null }
  | "stepBack"
  | "end";

export interface Piece {
  side: Side;
  role: Role;
  rank: number;
  frozen: boolean;
}

export interface Square {
  name: string;
  terrain: "land" | "water" | "trap" | "den";
  owner: Side | null;
  piece: Piece | null;
}

export interface Choice {
  from: string;
  to: string;
  kind: "move" | "push" | "pull" | "swap";
  captures: boolean;
  action: Action;
}

export interface Marks {
  text: string;
  trails: string[][];
  placed: [string, Piece][];
  trapped: [string, Piece][];
}

export interface Ending {
  winner: Player | null;
  reason: Reason;
}

export interface View {
  position: string;
  files: number;
  squares: Square[];
  sides: [Side, Side];
  mover: Player;
  counts: [number, number];
  ending: Ending | null;
  choices: Choice[];
  /** Jungle: the moves that only a chase rule forbids. */
  forbidden: { from: string; to: string; rule: string }[];
  last: Marks;
  switches: [Switch, string][];
  quiet: { plies: number; limit: number | null } | null;
  turn: { isSetup: boolean; stepsLeft: number; canEnd: boolean; pushedFrom: string | null } | null;
}

/** Fetches the module once. The worker gets the compiled one that this returns. */
export async function loadRules(): Promise<WebAssembly.Module> {
  const response = await fetch(new URL("../generated/trapline_web_bg.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url}: ${response.status}`);
  // Not by streaming, which fails on hosts that do not know the type of a .wasm file.
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await wasm.default({ module_or_path: module });
  return module;
}

/** Throws if the line has an illegal move. */
export function view(line: Line): View {
  return JSON.parse(wasm.view(JSON.stringify(line))) as View;
}

export function act(line: Line, action: Action): Line {
  return JSON.parse(wasm.act(JSON.stringify(line), JSON.stringify(action))) as Line;
}

/** The views in the course of the last move, after each of its steps but the last. */
export function stages(line: Line): View[] {
  return JSON.parse(wasm.stages(JSON.stringify(line))) as View[];
}

/** The library's name for a side or animal. English names are in lower case. */
export function translate(name: Side | Role, language: string): string {
  return wasm.translate(name, language);
}

/** The game as `trapline replay` reads it. */
export function record(line: Line, tags: [string, string][]): string {
  return JSON.parse(wasm.record(JSON.stringify(line), JSON.stringify(tags))) as string;
}

/** A game with no move yet, and with its rules in their usual words. */
export function start(game: GameName, rules: string): Line {
  return act({ game, rules, moves: [], soFar: null }, { undo: 0 });
}
