import { LAYOUTS, Rules, translate } from "trapline";

import { language } from "../shell/language";
import type { Section } from "./dialog";
import { text } from "./text";

export function jungleSections(rulesText: string): Section[] {
  const rules = new Rules("jungle", rulesText);
  const { switches: on } = rules;
  const { jungle: say, comma } = text();
  const ranks = LAYOUTS.jungle.pieces
    .filter(({ side }) => side === "red")
    .map(({ role }) => [translate(role, language.value), rules.rank(role)] as const)
    .sort(([, first], [, second]) => second - first)
    .map((pair) => pair.join(" "));
  const jumps = (["lion", "tiger", "leopard"] as const).flatMap((role) => {
    const ways = on[`${role}_jumps`];
    return ways === "none" ? [] : [say.jumps(translate(role, language.value), say.ways[ways])];
  });
  return [
    {
      title: text().goal,
      paragraphs: [[say.goal]],
      pictures: [{ pieces: "Wd8 df8", crop: "b7:f9", hint: "d8d9", caption: say.goalPicture }],
    },
    {
      title: text().moving,
      paragraphs: [[say.move], [say.tap]],
      pictures: [{ pieces: "Db2 la9", crop: "a1:c3", selected: "b2", caption: say.movePicture }],
    },
    {
      title: say.capturing,
      paragraphs: [
        [say.capture(ranks.join(comma))],
        [say.ratAndElephant(on.elephant_takes_rat), on.equals_both_die && say.equalsDie],
      ],
      pictures: [
        { pieces: "Pb2 cb3 ta2", crop: "a1:c3", selected: "b2", caption: say.capturePicture },
      ],
    },
    {
      title: say.river,
      paragraphs: [
        [
          say.swim,
          say.fightInWater(on.rats_fight_in_water),
          say.fightAcrossBank(on.rats_fight_across_bank),
          say.swimmerTakesElephant(on.water_rat_takes_elephant),
          say.bank,
        ],
        jumps.length > 0 ? [...jumps, say.block(on.own_rat_blocks_jump)] : [say.noJumps],
      ],
      pictures: [{ pieces: "Ld5 rf5", crop: "a4:g6", selected: "d5", caption: say.riverPicture }],
    },
    {
      title: text().traps,
      paragraphs: [
        [say.traps],
        [say.weakens(on.own_traps_weaken), say.trappedAttacks(on.trapped_pieces_attack)],
      ],
      pictures: [{ pieces: "Cc2 ed2", crop: "b1:f3", selected: "c2", caption: say.trapPicture }],
    },
    {
      title: say.draws,
      paragraphs: [
        [say.noCapture(on.no_capture_limit), say.repetition(on.repetition_draw)],
        [["7-3", "both"].includes(on.chase) && say.chase73],
        [["17-5", "both"].includes(on.chase) && say.chase175],
      ],
    },
  ];
}
