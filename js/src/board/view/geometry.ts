/** Where each square is drawn. */

import type { Layout } from "../../index.js";
import { coordinates, squareAt } from "../notation.js";

export type Point = [x: number, y: number];

export class Geometry {
  /** The squares as they are seen, from the top left. */
  readonly rows: string[][];

  /** @param crop Two opposite corners, such as `b2:e5`. Anything else gives the whole board. */
  constructor(
    { squares }: Layout,
    private readonly isFlipped: boolean,
    crop: string | null,
  ) {
    const given = crop?.split(":") ?? [];
    const isCropped = given.length === 2 && given.every((square) => squares.includes(square));
    const corners = (isCropped ? given : [squares[0]!, squares.at(-1)!]).map(coordinates);
    const span = (axis: 0 | 1): number[] => {
      const [low, high] = corners.map((corner) => corner[axis]).sort() as Point;
      const all = Array.from({ length: high - low + 1 }, (_, index) => low + index);
      return isFlipped ? all.reverse() : all;
    };
    this.rows = span(1)
      .reverse()
      .map((rank) => span(0).map((file) => squareAt(file, rank)));
  }

  get size(): Point {
    return [this.rows[0]!.length, this.rows.length];
  }

  /** A square's column and row. They lie outside the size if it is cropped off. */
  pointOf(square: string): Point {
    const [left, top] = coordinates(this.rows[0]![0]!);
    const [file, rank] = coordinates(square);
    const sign = this.isFlipped ? -1 : 1;
    return [sign * (file - left), sign * (top - rank)];
  }

  /** The square at an offset from another, stopping at the edge. */
  shifted(square: string, [right, down]: Point): string {
    const within = <T>(items: T[], index: number): T =>
      items[Math.max(0, Math.min(index, items.length - 1))]!;
    const [x, y] = this.pointOf(square);
    return within(within(this.rows, y + down), x + right);
  }
}
