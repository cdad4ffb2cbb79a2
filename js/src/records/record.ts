import { Game } from "../game.js";
import type { GameJSON, Outcome, Termination } from "../types.js";
import { convert } from "./module.js";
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
 * await record.text("pgn");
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
  /** The tree as it was given, which holds only while the game has the same start and rules. */
  private annotations?: { origin: string; rows: Row[] };

  /** @param source A game, or any node of a tree. The record copies it. */
  constructor(
    tags: Readonly<Record<string, string>>,
    source: Game | GameNode,
    result: Outcome<Termination> | null = null,
  ) {
    this.tags = { ...tags };
    if (source instanceof GameNode) {
      const line = source.path()[0]!.mainLine();
      this.game = line.at(-1)!.game();
      for (const { ply, intro, comment } of line) {
        if (intro || comment) this.comments.set(ply, [intro, comment].filter(Boolean).join(" "));
      }
      this.annotations = { origin: originOf(this.game), rows: source.rows() };
    } else if (source instanceof Game) {
      this.game = source.clone();
    } else {
      throw new TypeError("a record needs a Game or a GameNode");
    }
    this.result = result ?? this.game.outcome;
  }

  /** @internal */
  static ofFields({
    tags,
    line,
    result,
    comments,
    rows,
    inferredRules = null,
  }: Fields): GameRecord {
    const game = Game.fromJSON(line);
    return Object.assign(Object.create(GameRecord.prototype) as GameRecord, {
      tags: Object.fromEntries(tags),
      game,
      result,
      comments: new Map(comments),
      inferredRules,
      annotations: rows ? { origin: originOf(game), rows } : undefined,
    });
  }

  /** @internal */
  fields(): Fields {
    const { game, result } = this;
    const [tags, comments] = [Object.entries(this.tags), [...this.comments]];
    const rows = this.annotations ? this.tree().rows() : null;
    return { tags, line: game.toJSON(), result, comments, rows };
  }

  /** The root of a new tree of the game, with its comments, marks, scores and variations. */
  tree(): GameNode {
    const { game, annotations } = this;
    const root = GameNode.ofRows(
      game,
      annotations?.origin === originOf(game) ? annotations.rows : [],
    );
    for (const node of root.mainLine()) {
      node.comment = this.comments.get(node.ply) ?? "";
      node.intro = "";
    }
    return root;
  }

  /**
   * The record as text. An Arimaa setup that is only arranged is left out.
   *
   * @throws {TraplineError} The text could not be read back, as when the board contradicts the
   * result.
   */
  async text(format: Format = "pgn"): Promise<string> {
    return convert({ write: [[this.fields()], format] });
  }
}

function originOf(game: Game): string {
  return `${game.start} ${game.rules}`;
}
