import { Rules } from "trapline";

import { presetOf } from "../game/rules";
import type { Section } from "./dialog";
import { text } from "./text";

/** Outside the pictures, so that neither side has lost. */
const RABBITS = "Rh1 rh8";

export function arimaaSections(rulesText: string): Section[] {
  const rules = new Rules("arimaa", rulesText);
  const isOld = presetOf(String(rules)) === "pre-2008";
  const { arimaa: say } = text();
  return [
    {
      title: text().goal,
      paragraphs: [[say.goal, say.elimination(!isOld), say.immobilization]],
      pictures: [{ pieces: "Rc7 ra8 de7", crop: "a7:e8", hint: "Rc7n", caption: say.goalPicture }],
    },
    {
      title: say.setting,
      paragraphs: [[say.setup], [rules.switches.handicap && say.handicap], [say.strength]],
      pictures: [
        { pieces: `Ea4 Mb4 Hc4 Dd4 Ce4 Rf4 ${RABBITS}`, crop: "a4:f4", caption: say.ranksPicture },
      ],
    },
    {
      title: text().moving,
      paragraphs: [[say.steps], [say.tap]],
      pictures: [
        { pieces: `Rd4 ${RABBITS}`, crop: "c3:e5", selected: "d4", caption: say.stepPicture },
      ],
    },
    {
      title: say.pushing,
      paragraphs: [[say.dislodge], [say.push], [say.pull]],
      pictures: [
        {
          pieces: `Ec4 dd4 ${RABBITS}`,
          crop: "c4:e5",
          hint: "dd4e Ec4e",
          caption: say.pushPicture,
        },
        {
          pieces: `Ed4 de4 ${RABBITS}`,
          crop: "c4:e5",
          hint: "Ed4w de4w",
          caption: say.pullPicture,
        },
      ],
    },
    {
      title: say.freezing,
      paragraphs: [[say.frozen]],
      pictures: [
        { pieces: `Cb4 hb5 Ce4 he5 Rf4 ${RABBITS}`, crop: "b4:f5", caption: say.frozenPicture },
      ],
    },
    {
      title: text().traps,
      paragraphs: [[say.traps]],
      pictures: [
        { pieces: `Dc3 Cd3 ${RABBITS}`, crop: "b2:e4", selected: "d3", caption: say.trapPicture },
      ],
    },
    { title: say.repeating, paragraphs: [[say.change, say.repetition(isOld)]] },
  ];
}
