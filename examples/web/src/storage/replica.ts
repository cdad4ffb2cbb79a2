/**
 * This tab's view of the database. A change shows at once, and waits in a queue until a
 * transaction has stored it. What other tabs store is read as they announce it.
 */

import { batch, computed, signal } from "@preact/signals";

import {
  type Changes,
  combine,
  type Damage,
  itemsOf,
  type Keys,
  keysOf,
  listsOf,
  NOTHING,
  RULES,
} from "./contents";
import { read, type Trouble, troubleOf, write } from "./database";
import { Journal } from "./journal";
import { isBegun } from "./saved";
import { migrate } from "./version1";
import { readItems } from "./web-storage";

const RETRY_MS = 2000;

export class Replica {
  /** Why the queue cannot be stored, or the database read. */
  readonly trouble = signal<Trouble | null>(null);
  readonly damage = signal<Damage[]>([]);
  private readonly stored = signal(NOTHING);
  private readonly queue = signal<Changes[]>([]);
  private readonly journal = new Journal();
  private channel: BroadcastChannel | undefined;
  private retry: ReturnType<typeof setTimeout> | undefined;
  /** Reads and writes take turns, so that an older read never follows a newer one. */
  private turn: Promise<unknown> = Promise.resolve();

  readonly waiting = computed(() => this.queue.value.reduce(combine, NOTHING));

  readonly contents = computed(() => {
    const all = combine(this.stored.value, this.waiting.value);
    return { ...all, games: all.games.filter(isBegun) };
  });

  /** Never rejects: without a database, everything stays in the queue. */
  async open(): Promise<void> {
    await this.attempt(() => this.connect());
    const items = readItems("localStorage");
    const { left, damage } = this.journal.adopt(items);
    this.queue.value = left;
    const old = migrate(items, this.contents.value);
    this.damage.value = [...this.damage.value, ...damage, ...old.damage];
    if (old.changes) this.queue.value = [...left, old.changes];
    this.save();
  }

  change(changes: Partial<Changes>): void {
    this.queue.value = [...this.queue.peek(), { ...NOTHING, ...changes }];
    this.save();
  }

  /**
   * Stores the changes apart from the queue, and returns why it could not. So a big import that does
   * not fit is dropped whole, and holds up no move.
   */
  async store(changes: Changes): Promise<Trouble | null> {
    await this.attempt(() => this.flush());
    return (
      this.trouble.peek() ??
      this.inTurn(async () => {
        await this.commit(changes);
        await this.load(keysOf(changes));
      }).then(() => null, troubleOf)
    );
  }

  private save(): void {
    if (this.queue.peek().length > 0) this.journal.write(this.waiting.peek());
    void this.attempt(() => this.flush());
  }

  /** Reads everything, once. Where storage is blocked, Firefox refuses the channel too. */
  private async connect(): Promise<void> {
    if (this.channel) return;
    const channel = new BroadcastChannel("trapline");
    channel.onmessage = ({ data }: MessageEvent<Keys>) => void this.attempt(() => this.load(data));
    await this.load().catch((why: unknown) => {
      channel.close();
      throw why;
    });
    this.channel = channel;
  }

  private async flush(): Promise<void> {
    await this.connect();
    if (this.queue.peek().length > 0) {
      const changes = this.waiting.peek();
      this.queue.value = [changes];
      // Deletions go first and alone, since they may make the room that the rest needs.
      if (changes.deleted.length > 0) await this.commit({ ...NOTHING, deleted: changes.deleted });
      await this.commit({ ...changes, deleted: [] });
      await this.load(keysOf(changes), () => (this.queue.value = this.queue.peek().slice(1)));
      this.journal.write(this.queue.peek().length > 0 ? this.waiting.peek() : null);
    }
    this.trouble.value = null;
  }

  private async commit(changes: Changes): Promise<void> {
    await write(changes);
    this.channel?.postMessage(keysOf(changes));
  }

  /** Reads these keys again, or all. `alongside` changes signals in the same step. */
  private async load(keys?: Keys, alongside?: () => void): Promise<void> {
    const { contents, damage } = await read(keys);
    const lists = listsOf((kind) => {
      const stale = new Set(keys?.[kind]);
      const held = keys ? itemsOf(this.stored.peek(), kind) : [];
      return [
        ...held.filter((it) => !stale.has(RULES[kind].keyOf(it))),
        ...itemsOf(contents, kind),
      ];
    });
    const others = this.damage
      .peek()
      .filter((old) => !damage.some(({ place }) => place === old.place));
    batch(() => {
      this.stored.value = { ...contents, ...lists };
      if (damage.length > 0) this.damage.value = [...others, ...damage];
      alongside?.();
    });
  }

  /** After a failure, everything is tried again until it works. */
  private attempt(work: () => Promise<void>): Promise<void> {
    return this.inTurn(work).catch((why: unknown) => {
      this.trouble.value = troubleOf(why);
      clearTimeout(this.retry);
      this.retry = setTimeout(() => void this.attempt(() => this.flush()), RETRY_MS);
    });
  }

  private inTurn(work: () => Promise<void>): Promise<void> {
    const done = this.turn.then(work);
    this.turn = done.catch(() => {});
    return done;
  }
}
