/** A file's games, to choose one from. */

import type { JSX } from "preact";
import { useState } from "preact/hooks";
import { type GameRecord, LAYOUTS } from "trapline";

import { describeResult } from "../analysis/words";
import { rulesName, words } from "../game/words";
import { Button } from "../widgets/button";
import { text } from "./text";

/** How many more games each press lists. */
const PAGE = 50;
/** Other names of the players' tags than their sides': chess's, and the arimaa.com archive's. */
const PLAYER_TAGS = [
  ["white", "wusername"],
  ["black", "busername"],
];
const ABOUT_TAGS = ["event", "round", "date", "id"];

interface Props {
  records: GameRecord[];
  onOpen: (record: GameRecord) => void;
}

export function Records({ records, onOpen }: Props): JSX.Element {
  const [sought, setSought] = useState("");
  const [listed, setListed] = useState(PAGE);
  const terms = sought.toLowerCase().split(/\s+/);
  const found = [...records.entries()].filter(([index, { tags }]) => {
    const all = [index + 1, ...Object.values(tags)].join(" ").toLowerCase();
    return terms.every((term) => all.includes(term));
  });
  return (
    <>
      {records.length > 10 && (
        <input
          id="find"
          type="search"
          aria-label={text().find}
          placeholder={text().find}
          value={sought}
          onInput={({ currentTarget }) => setSought(currentTarget.value)}
        />
      )}
      {records.length > 0 && found.length === 0 && <p role="status">{text().noneFound}</p>}
      <ol id="records">
        {found.slice(0, listed).map(([index, record]) => (
          <li key={index}>
            <Button once onPress={() => onOpen(record)}>
              <Summary record={record} number={index + 1} />
            </Button>
          </li>
        ))}
      </ol>
      {found.length > listed && (
        <Button id="list-more" onPress={() => setListed(listed + PAGE)}>
          {text().listMore(found.length - listed)}
        </Button>
      )}
    </>
  );
}

function Summary({ record, number }: { record: GameRecord; number: number }): JSX.Element {
  const { tags, game, result, inferredRules } = record;
  const values = new Map(Object.entries(tags).map(([name, value]) => [name.toLowerCase(), value]));
  const valuesOf = (names: string[]): string[] => names.flatMap((it) => values.get(it) || []);
  const players = LAYOUTS[game.name].sides.flatMap(
    (side, player) => valuesOf([side, ...PLAYER_TAGS[player]!])[0] ?? [],
  );
  const known = [players.join(" – "), ...valuesOf(ABOUT_TAGS)].filter(Boolean);
  const [title = words().games[game.name], ...rest] = known.length > 0 ? known : values.values();
  const details = [
    game.ply === 0 ? text().position : text().moves(game.ply),
    result && describeResult(result, game.name),
    ...rest.slice(0, ABOUT_TAGS.length),
  ];
  return (
    <>
      <b>
        {number}. <bdi>{title}</bdi>
      </b>{" "}
      <small>{details.filter(Boolean).join(" · ")}</small>{" "}
      {inferredRules && (
        <small class="error">
          {text().inferred(rulesName(game.name, game.rules))} <span lang="en">{inferredRules}</span>
        </small>
      )}
    </>
  );
}
