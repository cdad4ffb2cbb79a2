/** Decides what each square shows. */

import { type Game, LAYOUTS, Rules } from "../index.js";
import { arrowsOf, placementOf, stepsOf } from "./notation.js";
import { type Picker, targetOf } from "./picker.js";
import type { Scene } from "./scene.js";
import type { Arrow, Target } from "./types.js";
import type { Mark, SquareLook } from "./view/square.js";

/** The squares that have each mark. */
export type Marks = Partial<Record<Mark, readonly string[]>>;

/** What the picked piece may do. */
export function marksOfPick({ square, choices, situation }: Picker): Marks {
  const targets = choices.map((choice) => targetOf(choice, situation.side));
  const where = (test: (target: Target) => boolean): string[] =>
    targets.filter(test).map(({ to }) => to);
  return {
    selected: square ? [square] : [],
    swap: where(({ kind }) => kind === "swap"),
    move: where(({ kind, captures }) => kind !== "swap" && !captures),
    capture: where(({ captures }) => captures),
    loses_piece: where(({ warning }) => warning === "loses_piece"),
    loses_game: where(({ warning }) => warning === "loses_game"),
  };
}

/** What the mover may do with the enemy's pieces, whichever piece is picked. */
export function marksOfOffers({ situation: { choices } }: Picker): Marks {
  const origins = (kind: string): string[] =>
    choices.filter((choice) => choice.kind === kind).map(({ from }) => from);
  return { pushable: origins("push"), pullable: origins("pull") };
}

/** The arrows of a hint, but for the first steps if the player has taken just those. */
export function arrowsOfHint(hint: string, draft: string | null): Arrow[] {
  const [steps, taken] = [stepsOf(hint), stepsOf(draft ?? "")];
  const isFollowed = taken.every((step, index) => step === steps[index]);
  return arrowsOf(hint).slice(isFollowed ? taken.length : 0);
}

/** An arrow from each piece that can finish a push. */
export function arrowsOfPushers({ pusher = [], vacated = [] }: Marks): Arrow[] {
  return vacated.flatMap((to) => pusher.map((from) => ({ from, to, color: "var(--target)" })));
}

export function arrowsOfScene({ steps }: Scene): Arrow[] {
  return arrowsOf(steps.map(({ text }) => text).join(" "), { color: "blue" });
}

/** A scene, the marks on it, and how each square answers a pointer. */
export interface Layers {
  readonly scene: Scene;
  readonly marks: Marks;
  readonly grip: (square: string) => SquareLook["grip"];
}

export function squareLooks(
  game: Game,
  layers: Layers,
  hint: string,
  highlights: Readonly<Record<string, string>>,
): (name: string) => SquareLook {
  const { pieces, frozen, weakened, steps } = layers.scene;
  const layout = LAYOUTS[game.name];
  const rules = new Rules(game.name, game.rules);
  const last = steps.flatMap(({ from, to }) => [from, to]);
  const marks = Object.entries({ frozen, weakened, ...layers.marks, last }) as [Mark, string[]][];
  const captures = steps.flatMap((step) => step.captures);
  const setup = placementOf(hint);
  return (name) => {
    const piece = pieces[name];
    return {
      name,
      terrain: layout.terrain[name]!,
      piece,
      rank: piece && rules.rank(piece.role),
      marks: marks.filter(([, squares]) => squares.includes(name)).map(([mark]) => mark),
      lost: captures.filter(({ square }) => square === name).map((capture) => capture.piece),
      hinted: layout.pieces.find(
        ({ letter }) => letter === setup[name] && letter !== piece?.letter,
      ),
      highlight: highlights[name],
      grip: layers.grip(name),
    };
  };
}
