import { call } from "./native.js";
import type { GameName, Role } from "./types.js";

/** Which ways an animal may jump a river. */
export type Jumps = "both" | "lengthwise" | "sideways" | "none";

type Value = string | number | boolean | null | undefined;

/** Each game's house rules, under the names that their text uses. */
export interface Switches {
  jungle: {
    elephant_takes_rat: boolean;
    lion_jumps: Jumps;
    tiger_jumps: Jumps;
    leopard_jumps: Jumps;
    dog_over_wolf: boolean;
    rats_fight_in_water: boolean;
    rats_fight_across_bank: boolean;
    water_rat_takes_elephant: boolean;
    own_rat_blocks_jump: boolean;
    own_traps_weaken: boolean;
    trapped_pieces_attack: boolean;
    equals_both_die: boolean;
    /** How many plies in a row without a capture draw the game, or `null` if none do. */
    no_capture_limit: number | null;
    repetition_draw: boolean;
    chase: "none" | "7-3" | "17-5" | "both";
  };
  arimaa: { handicap: boolean };
}

/**
 * A set of rules, to ask about or to change. A game also takes its rules as plain text.
 *
 * @example
 * const rules = new Rules("jungle", "leiden", { tiger_jumps: "none" });
 * rules.switches.dog_over_wolf; // true
 * String(rules); // "leiden,tiger_jumps=none"
 */
export class Rules<Name extends GameName = GameName> {
  readonly game: Name;
  /** The value of every switch. */
  readonly switches: Readonly<Switches[Name]>;
  private readonly text: string;

  /**
   * @param base A preset, switches or both.
   * @param changes Switches to set on top of those.
   * @throws {ParseError} The game has no such preset, switch or value.
   */
  constructor(game: Name, base: string = "standard", changes: Partial<Switches[Name]> = {}) {
    const given = Object.entries(changes as Record<string, Value>).filter(
      ([, value]) => value !== undefined,
    );
    const texts = given.map(([name, value]) => [name, String(value ?? "none")]);
    [this.text, this.switches] = call<[string, Switches[Name]]>({ rules: [game, base, texts] });
    this.game = game;
  }

  /** An animal's strength, from 1 for the weakest. */
  rank(role: Role): number {
    return call({ rank: [this.game, this.text, role] });
  }

  /** Whether one animal takes another on plain land in Jungle, or can push it in Arimaa. */
  canTake(attacker: Role, victim: Role): boolean {
    return call({ canTake: [this.game, this.text, attacker, victim] });
  }

  /** The nearer preset, and the switches that differ from it. */
  toString(): string {
    return this.text;
  }

  /** The same text, so that `JSON.stringify` writes it. */
  toJSON(): string {
    return this.text;
  }
}
