import { TraplineError } from "../errors.js";
import type { Game } from "../game.js";
import { LAYOUTS } from "../layout.js";
import { call } from "../native.js";

const LABEL_ENDINGS = { jungle: [".", "..."], arimaa: ["g", "s"] };

/**
 * A node as it crosses to the module. Rows go depth first, and are flat so that nothing recurses.
 * @internal
 */
export type Row = [
  parent: number,
  move: string | null,
  comment: string,
  intro: string,
  marks: number[],
  score: number | null,
];

/** What the nodes of a tree share. */
interface Tree {
  readonly start: Game;
  /** The game at the node that was added last, where the next one usually goes. */
  cursor?: { node: GameNode; game: Game };
}

/**
 * A move in the tree of a game, or its start. `record.tree()` gives the start.
 *
 * @example
 * const root = new GameRecord({}, new Game("jungle")).tree();
 * root.add("g3g4").add("a7a6");
 * root.add("a3a4").comment = "Slower.";
 */
export class GameNode {
  /** The move that leads here. The root has none. */
  readonly move: string | null;
  /** The node before this one. The root has none. */
  readonly parent: GameNode | null;
  /** How many moves lead here. */
  readonly ply: number;
  /** The comment after the move. The root's introduces the game. */
  comment = "";
  /** The comment before the first move of a variation. */
  intro = "";
  /** PGN's numbers for marks: 1 is `!`, 2 `?`, 3 `!!`, 4 `??`, 5 `!?` and 6 `?!`. */
  marks: number[] = [];
  /**
   * An engine's score after the move, for the first player, in hundredths. A win that is forced in
   * `n` plies is `30000 - n`, and a loss is minus that.
   */
  score: number | null = null;
  private readonly tree: Tree;
  private next: GameNode[] = [];

  private constructor(tree: Tree, parent: GameNode | null, move: string | null) {
    this.tree = tree;
    this.parent = parent;
    this.move = move;
    this.ply = parent ? parent.ply + 1 : 0;
    parent?.next.push(this);
  }

  /**
   * The root of the rows' tree, with the game as its main line. Where the rows' own main line parts
   * from the game, all that follows is dropped.
   * @internal
   */
  static ofRows(game: Game, rows: Row[]): GameNode {
    const tree = { start: game.at(0) };
    const nodes: GameNode[] = [];
    for (const [parent, move, comment, intro, marks, score] of rows) {
      const node = new GameNode(tree, nodes[parent] ?? null, move);
      nodes.push(Object.assign(node, { comment, intro, marks: [...marks], score }));
    }
    const root = nodes[0] ?? new GameNode(tree, null, null);
    let node = root;
    for (const move of game.moves) {
      if (node.next[0]?.move !== move) node.next = [];
      node = node.next[0] ?? new GameNode(tree, node, move);
    }
    node.next = [];
    return root;
  }

  /**
   * The whole tree that this node is in.
   * @internal
   */
  rows(): Row[] {
    const nodes: [number, GameNode][] = [[0, this.path()[0]!]];
    const rows: Row[] = [];
    while (nodes.length > 0) {
      const [parent, { move, comment, intro, marks, score, children }] = nodes.pop()!;
      for (const child of children.reverse()) nodes.push([rows.length, child]);
      rows.push([parent, move, comment, intro, [...marks], score]);
    }
    return rows;
  }

  /** A new list of the moves from here. The first goes on with this node's line. */
  get children(): GameNode[] {
    return [...this.next];
  }

  /** The share of a point that {@link score} promises the first player, or `null` without one. */
  get expectedResult(): number | null {
    if (this.score === null) return null;
    return call<number>({ expectedResult: [this.tree.start.name, this.score] }) / 1e9;
  }

  /** What a record writes before this move: `12.`, `12...`, `12g` or `12s`. The root has none. */
  get label(): string | null {
    if (!this.parent) return null;
    const { name, moveNumber, sideToMove } = this.tree.start;
    const plies = LAYOUTS[name].sides.indexOf(sideToMove) + this.parent.ply;
    return `${moveNumber + Math.floor(plies / 2)}${LABEL_ENDINGS[name][plies % 2]}`;
  }

  /**
   * The child that plays a move. If no child reaches the same position, a new one goes last.
   *
   * @throws {IllegalMoveError} The move is illegal here.
   * @throws {ParseError} The text is not a move.
   */
  add(move: string): GameNode {
    const { cursor } = this.tree;
    const game = cursor?.node === this ? cursor.game : this.game();
    const reached = (played: string) => {
      game.push(played);
      return { position: game.position, move: game.pop() };
    };
    const wanted = reached(move);
    const node =
      this.next.find((child) => reached(child.move!).position === wanted.position) ??
      new GameNode(this.tree, this, wanted.move);
    game.push(node.move!);
    this.tree.cursor = { node, game };
    return node;
  }

  /** Makes this node its parent's first child. */
  promote(): void {
    const siblings = this.parent?.next ?? [];
    const place = siblings.indexOf(this);
    if (place > 0) siblings.unshift(...siblings.splice(place, 1));
  }

  /**
   * Takes this node, and all that follows it, out of the tree.
   *
   * @throws {TraplineError} It is the root.
   */
  remove(): void {
    if (!this.parent) throw new TraplineError("the root cannot be removed", "at_start");
    this.parent.next = this.parent.next.filter((node) => node !== this);
  }

  /** A new game, played from the start up to here. */
  game(): Game {
    const game = this.tree.start.clone();
    for (const node of this.path().slice(1)) game.push(node.move!);
    return game;
  }

  /** This node, and then each first child to the end of the line. */
  mainLine(): GameNode[] {
    const nodes: GameNode[] = [this];
    for (let node = this.next[0]; node; node = node.next[0]) nodes.push(node);
    return nodes;
  }

  /** The nodes from the root to this one. */
  path(): GameNode[] {
    const nodes: GameNode[] = [this];
    for (let node = this.parent; node; node = node.parent) nodes.push(node);
    return nodes.reverse();
  }
}
