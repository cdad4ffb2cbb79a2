/** Ways through a tree of moves. None recurses, since a record may be very deep. */

import type { GameNode } from "trapline";

/** The last node of a node's line. From the root, that is the end of the main line. */
export function endOf(node: GameNode): GameNode {
  return node.mainLine().at(-1) ?? node;
}

export function movesTo(node: GameNode): string[] {
  return node.path().flatMap(({ move }) => move ?? []);
}

/** Which child is taken at each move on the way to a node. */
export function pathTo(node: GameNode): number[] {
  return node.path().flatMap((it) => it.parent?.children.indexOf(it) ?? []);
}

/** The node at the end of a path, or the last one on it that the tree has. */
export function nodeAt(root: GameNode, path: number[]): GameNode {
  let node = root;
  for (const index of path) {
    const child = node.children[index];
    if (!child) break;
    node = child;
  }
  return node;
}

export function isOnMainLine(node: GameNode): boolean {
  return pathTo(node).every((index) => index === 0);
}

export function makeMainLine(node: GameNode): void {
  for (const it of node.path()) it.promote();
}

/** Gives a tree the scores, marks and further moves of an annotated copy of it. */
export function graft(root: GameNode, annotated: GameNode): void {
  const pairs: [GameNode, GameNode][] = [[root, annotated]];
  for (const [own, copy] of pairs) {
    own.score = copy.score;
    own.marks = copy.marks;
    for (const child of copy.children) {
      const twin = own.children.find(({ move }) => move === child.move);
      pairs.push([twin ?? own.add(child.move ?? ""), child]);
    }
  }
}

/** Moves that follow each other with no variation between them. */
export interface Row {
  /** How many variations it stands in. */
  depth: number;
  /** Whether a variation begins with it. */
  isBranch: boolean;
  nodes: GameNode[];
}

/** Every move, in the order of a record: a move, the variations that replace it, then the rest. */
export function rowsOf(root: GameNode): Row[] {
  const rows: Row[] = [];
  const waiting: [Row, GameNode][] = [[{ depth: 0, isBranch: false, nodes: [] }, root]];
  for (let next = waiting.pop(); next; next = waiting.pop()) {
    const [row, from] = next;
    let [main, ...others] = from.children;
    for (; main && others.length === 0; [main, ...others] = main.children) row.nodes.push(main);
    if (main) {
      row.nodes.push(main);
      waiting.push([{ depth: row.depth, isBranch: false, nodes: [] }, main]);
      for (const first of others.reverse()) {
        waiting.push([{ depth: row.depth + 1, isBranch: true, nodes: [first] }, first]);
      }
    }
    if (row.nodes.length > 0) rows.push(row);
  }
  return rows;
}
