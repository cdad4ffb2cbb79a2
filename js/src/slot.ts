/**
 * Lends games their place in the module's memory.
 *
 * The garbage collector does not see that memory, and finalizers never run during a long loop. So
 * the module has a fixed number of slots. A game that has lost its slot is replayed into another.
 */

import { call } from "./native.js";
import type { GameJSON } from "./types.js";

const SLOTS = 4096;

const tickets = new Float64Array(SLOTS);
const wasUsed = new Uint8Array(SLOTS);
let lastTicket = 0;
let hand = 0;

/** A slot that has not been used since the hand last passed it. */
function leastNeeded(): number {
  for (; wasUsed[hand]; hand = (hand + 1) % SLOTS) wasUsed[hand] = 0;
  const found = hand;
  hand = (hand + 1) % SLOTS;
  return found;
}

export class Slot {
  /** The game in its normal spelling. The owner keeps it up to date. */
  readonly line: GameJSON;
  private place = 0;
  private ticket = 0;

  constructor(line: Partial<GameJSON>) {
    this.line = this.open(line);
  }

  /** Where the module has the game now. */
  get index(): number {
    if (tickets[this.place] !== this.ticket) this.open(this.line);
    wasUsed[this.place] = 1;
    return this.place;
  }

  private open(line: Partial<GameJSON>): GameJSON {
    const place = leastNeeded();
    const opened = call<GameJSON>({ open: [place, line] });
    this.place = place;
    this.ticket = tickets[place] = ++lastTicket;
    return opened;
  }
}
