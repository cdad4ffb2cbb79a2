/** A record with its variations, and the place in it that the board shows. Every change is saved. */

import { batch, computed, signal } from "@preact/signals";
import { type GameNode, GameRecord, readGames } from "trapline";

import { type Line, lineAt, withSteps } from "../game/line";
import { newAnalysis, type SavedAnalysis, store } from "../storage";
import { endOf, movesTo, nodeAt, pathTo } from "./tree";
import { describeResult } from "./words";

/** The parameters of an address that opens an analysis. */
export type Source = Record<string, string>;

interface Contents extends Pick<GameRecord, "tags" | "result"> {
  root: GameNode;
}

interface Options {
  /** The stored copy that it carries on from. */
  saved?: SavedAnalysis;
  /** The id to store it under, if it has no copy yet. */
  id?: string;
  /** As the player chose them. A record names them after the nearest preset. */
  rules?: string;
}

export class Analysis {
  /** Nodes change in place, so each change puts a new object here. */
  readonly contents;
  readonly node;
  /** Arimaa: the steps taken since that node. */
  readonly soFar = signal<string | null>(null);
  readonly source;
  /** The game at the root. */
  readonly start: Line;
  /** The game on the board. */
  readonly line = computed((): Line => {
    return { ...this.start, moves: movesTo(this.node.value), soFar: this.soFar.value };
  });

  private saved: SavedAnalysis | undefined;
  private readonly id: string | undefined;
  /** The move that was added last, for as long as the board stays on it. */
  private fresh: GameNode | null = null;

  constructor(record: GameRecord, source: Source, { saved, id, rules }: Options = {}) {
    const root = record.tree();
    this.contents = signal<Contents>({ tags: record.tags, result: record.result, root });
    this.node = signal(root);
    this.source = signal(source);
    this.start = { ...lineAt(record.game.toJSON(), 0), rules: rules ?? record.game.rules };
    this.saved = saved;
    this.id = id;
  }

  get root(): GameNode {
    return this.contents.value.root;
  }

  record(): GameRecord {
    const { tags, root, result } = this.contents.value;
    return new GameRecord(tags, root, result);
  }

  goTo(node: GameNode, soFar: string | null = null): void {
    this.fresh = null;
    batch(() => {
      this.node.value = node;
      this.soFar.value = soFar;
    });
  }

  /** Goes on with a move, which becomes a variation unless the tree has it. */
  play(move: string): void {
    const from = this.node.value;
    const [known, end] = [from.children, endOf(this.root)];
    const child = from.add(move);
    batch(() => {
      this.goTo(child);
      if (known.includes(child)) return;
      this.fresh = child;
      this.changed(end);
    });
  }

  /** Takes back the last step of the last Arimaa turn. A turn that was only just made is dropped. */
  reopenTurn(): void {
    const node = this.node.value;
    const game = withSteps(this.line.value);
    game.popStep();
    const isFresh = node === this.fresh && node.comment === "";
    batch(() => {
      this.goTo(node.parent ?? node, game.turn?.soFar);
      if (isFresh) this.change(() => node.remove());
    });
  }

  change(edit: () => void): void {
    const end = endOf(this.root);
    batch(() => {
      edit();
      this.changed(end);
    });
  }

  /** Deletes the move on the board and all that follows it. Returns what brings them back. */
  remove(): () => void {
    const node = this.node.value;
    const [record, path] = [this.record(), pathTo(node)];
    this.change(() => {
      node.remove();
      this.goTo(node.parent ?? node);
    });
    return () => {
      this.load(record, path);
      void this.save();
    };
  }

  async save(): Promise<void> {
    const path = pathTo(this.node.value);
    const text = await this.record().text("jsonl");
    const blank = newAnalysis(this.start.game, text, path);
    const copy = this.saved ?? { ...blank, id: this.id ?? blank.id };
    batch(() => {
      this.saved = store.saveAnalysis({ ...copy, text, path });
      this.source.value = { id: this.saved.id };
    });
  }

  /** Takes up what another tab or an import has made of the stored copy. */
  async follow(): Promise<void> {
    const held = this.saved;
    if (!held) return;
    // If it was deleted, the next change stores it anew.
    const latest = (this.saved = store.latestAnalysis(held));
    if (latest && latest.id !== held.id) this.source.value = { id: latest.id };
    if (latest && latest.text !== held.text) this.load(await recordIn(latest.text), latest.path);
  }

  private load(record: GameRecord, path: number[]): void {
    const root = record.tree();
    batch(() => {
      this.contents.value = { tags: record.tags, result: record.result, root };
      this.goTo(nodeAt(root, path));
    });
  }

  /** A result belongs to the main line's end. If that end moves, the result stays as a comment. */
  private changed(end: GameNode): void {
    const { tags, root, result } = this.contents.value;
    const hasMoved = end !== endOf(root);
    if (hasMoved && result && !end.game().outcome) {
      end.comment = `${end.comment} ${describeResult(result, this.start.game)}`.trim();
    }
    this.contents.value = { tags, root, result: hasMoved ? null : result };
    void this.save();
  }
}

/** The record of a stored analysis, or of a link. */
export async function recordIn(file: string | Uint8Array): Promise<GameRecord> {
  return (await readGames(file))[0]!;
}
