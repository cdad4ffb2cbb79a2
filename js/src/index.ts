/** Arimaa and Jungle: rules, records and engines. `trapline/board` adds the board element. */

export { Builder, type BuilderOptions } from "./builder.js";
export { Clock, type ClockOptions, type TimeUp } from "./clock.js";
export {
  Engine,
  type EngineOptions,
  type Level,
  type SearchLine,
  type SearchOptions,
  type SearchResult,
} from "./engine/engine.js";
export type { Limits } from "./engine/limits.js";
export {
  type Assessment,
  type JudgedMove,
  type Review,
  review,
  type ReviewOptions,
} from "./engine/review.js";
export { IllegalMoveError, InvalidPositionError, ParseError, TraplineError } from "./errors.js";
export { Game, type GameOptions } from "./game.js";
export { type Layout, LAYOUTS, type Terrain } from "./layout.js";
export { readGames, type ReadOptions, writeGames } from "./records/files.js";
export { GameNode } from "./records/node.js";
export { type Format, GameRecord } from "./records/record.js";
export { type Jumps, Rules, type Switches } from "./rules.js";
export type * from "./types.js";
export { describeStep, type Language, languageOf, pieceName, translate } from "./words.js";
