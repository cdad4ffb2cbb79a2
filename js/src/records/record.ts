import { Game } from "../game.js";
import { call } from "../native.js";
import type { GameJSON, Outcome, Termination } from "../types.js";
import { GameNode, type Row } from "./node.js";

/**
 * A way to write a record. `pgn` and `jsonl` read back exactly. `moves` is the main line alone, and
 * `position` the last position.
 */
export type Format = "pgn" | "jsonl" | "moves" | "position";

/**
 * A record as it crosses to the module and back.
 * @internal
 */
export interface Fields {
  tags: [string, string][];
  line: GameJSON;
  result: Outcome<Termination> | null;
  comments: [number, string][];
  /** The whole tree, if it has more than the main line and its comments. */
  rows: Row[] | null;
  inferredRules?: string | null;
}

/**
 * A game with its tags, its result, and any comments, marks, scores and variations.
 *
 * @example
 * const record = new GameRecord({ Red: "Mei" }, game, { winner: "red", reason: "resignation" });
 * record.text("pgn");
 */
export class GameRecord {
  tags: Record<string, string>;
  /** The main line. It is the record's own copy. */
  game: Game;
  /** The result as recorded, or else as the board shows it. */
  result: Outcome<Termination> | null;
  /** The main line's comments, each under the number of moves before it. */
  comments = new Map<number, string>();
  /** A warning, if the file named no rules and the game needed other rules than the standard. */
  inferredRules: string | null = null;
  private rows: Row[] | null = null;

  /** @param source A game, or any node of a tree. The record copies it. */
  constructor(
    tags: Readonly<Record<string, string>>,
    source: Game | GameNode,
    result: Outcome<Termination> | null = null,
  ) {
    this.tags = { ...tags };
    if (source instanceof GameNode) {
      const start = source.path()[0]!.game();
      const { line, comments, rows } = call<Fields>({ mainLine: [start, source.rows()] });
      this.game = Game.fromJSON(line);
      this.comments = new Map(comments);
      this.rows = rows;
    } else if (source instanceof Game) {
      this.game = source.clone();
    } else {
      throw new TypeError("a record needs a Game or a GameNode");
    }
    this.result = result ?? this.game.outcome;
  }

  /** @internal */
  static ofFields({ tags, line, comments, ...rest }: Fields): GameRecord {
    const own = { tags: Object.fromEntries(tags), comments: new Map(comments) };
    const record = Object.create(GameRecord.prototype) as GameRecord;
    return Object.assign(record, { ...own, game: Game.fromJSON(line), ...rest });
  }

  /** @internal */
  fields(): Fields {
    const { tags, game, result, comments, rows } = this;
    return {
      tags: Object.entries(tags),
      line: game.toJSON(),
      result,
      comments: [...comments],
      rows,
    };
  }

  /** The root of a new tree of the game, with its comments, marks, scores and variations. */
  tree(): GameNode {
    return GameNode.ofRows(this.game.at(0), call({ tree: this.fields() }));
  }

  /**
   * The record as text. An Arimaa setup that is only arranged is left out.
   *
   * @throws {TraplineError} The text could not be read back, as when the board contradicts the
   * result.
   */
  text(format: Format = "pgn"): string {
    return call({ write: [this.fields(), format] });
  }
}
