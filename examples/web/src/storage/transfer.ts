/** The file that takes everything to another browser. */

import * as v from "valibot";

import {
  byKey,
  type Changes,
  type Damage,
  type Fault,
  itemsOf,
  type Kind,
  type Lists,
  listsOf,
  NOTHING,
  parseJson,
  RULES,
  sift,
} from "./contents";
import { type Copy, isBegun } from "./saved";
import { joinGames, OldGame, rejoin } from "./version1";

const FORMAT = "trapline-web";
const VERSION = 2;
/** Two devices' clocks may differ by this much before a date counts as wrong. */
const CLOCK_SLACK_MS = 10 * 60_000;

const Header = v.looseObject({ format: v.literal(FORMAT), version: v.number() });

/** Why nothing of a file was taken. */
export type Refusal = "notExport" | "broken" | "laterFile";

export interface Report {
  /** Of games and of analyses: how many were new, went on from those here, or were here already. */
  games: Intake;
  analyses: Intake;
  totals: Intake;
  /** How many of those taken were dated ahead, and now have the time of the import. */
  redated: number;
  /** The entries that were not taken, each with the name of its list in the file. */
  faults: (Fault & { list: string })[];
}

export interface Intake {
  added: number;
  updated: number;
  /** Changed both here and in the file, and so kept beside the copy that was here. */
  forked: number;
  known: number;
}

export function writeExport({ games, analyses, totals }: Lists, damaged: Damage[]): string {
  const all = { format: FORMAT, version: VERSION, games, analyses, totals, damaged };
  return `${JSON.stringify(all)}\n`;
}

/** What a file adds to `held`. A damaged entry is left out, and the sound ones are taken. */
export function readExport(
  text: string,
  held: Lists,
): Refusal | { changes: Changes; report: Report } {
  const header = v.safeParse(Header, parseJson(text));
  if (!header.success) return text.includes(`"${FORMAT}"`) ? "broken" : "notExport";
  const file = header.output;
  if (file.version > VERSION) return "laterFile";
  const lists = file.version === 1 ? ["current", "finished", "results"] : Object.keys(RULES);
  if (![1, VERSION].includes(file.version) || !lists.every((list) => Array.isArray(file[list]))) {
    return "broken";
  }

  const faults: Report["faults"] = [];
  const soundOf = <T>(list: string, schema: v.GenericSchema<unknown, T>): T[] => {
    const sifted = sift(schema, file[list] as unknown[]);
    for (const fault of sifted.faults) faults.push({ ...fault, list });
    return sifted.sound;
  };
  const found =
    file.version === 1
      ? {
          games: joinGames(soundOf("current", OldGame), soundOf("finished", OldGame)),
          analyses: [],
          totals: soundOf("results", RULES.totals.schema),
        }
      : listsOf((kind) => soundOf(kind, RULES[kind].schema));
  found.games = rejoin(found.games.filter(isBegun), held.games);

  const [games, analyses, totals] = [
    takeIn("games", found, held),
    takeIn("analyses", found, held),
    takeIn("totals", found, held),
  ];
  const now = Date.now();
  const isAhead = ({ time }: Copy): boolean => time > now + CLOCK_SLACK_MS;
  const redate = <T extends Copy>(copy: T): T => (isAhead(copy) ? { ...copy, time: now } : copy);
  return {
    changes: {
      ...NOTHING,
      games: games.taken.map(redate),
      analyses: analyses.taken.map(redate),
      totals: totals.taken,
    },
    report: {
      games: games.intake,
      analyses: analyses.intake,
      totals: totals.intake,
      redated: [...games.taken, ...analyses.taken].filter(isAhead).length,
      faults,
    },
  };
}

/** The items of one kind that would change what is held, and how. */
function takeIn<K extends Kind>(
  kind: K,
  found: Lists,
  held: Lists,
): { taken: Lists[K][number][]; intake: Intake } {
  const { keyOf, merge } = RULES[kind];
  const groups = byKey(kind, itemsOf(held, kind));
  const heldKeys = new Set(groups.keys());
  const intake = { added: 0, updated: 0, forked: 0, known: 0 };
  const taken = itemsOf(found, kind).filter((item) => {
    const before = groups.get(keyOf(item)) ?? [];
    const after = merge(before, item);
    groups.set(keyOf(item), after);
    if (after.length > before.length) intake[heldKeys.has(keyOf(item)) ? "forked" : "added"] += 1;
    else intake[substanceOf(after) === substanceOf(before) ? "known" : "updated"] += 1;
    return after !== before;
  });
  return { taken, intake };
}

/** All but the bookkeeping. */
function substanceOf(items: object[]): string {
  return JSON.stringify(items, (key, value: unknown) => (key === "edits" ? undefined : value));
}
