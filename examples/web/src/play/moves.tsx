import type { JSX } from "preact";

import { words } from "../game/words";
import { SaveRecord } from "../library/record";
import { go } from "../shell/route";
import { text } from "../shell/text";
import { isBegun, type SavedGame } from "../storage";
import { Button } from "../widgets/button";
import { Card } from "../widgets/card";
import { MoveList } from "../widgets/move-list";

interface Props {
  saved: SavedGame;
  ply: number;
  onPick: (ply: number) => void;
}

/** A game's moves, and the ways to take it elsewhere. */
export function Moves({ saved, ply, onPick }: Props): JSX.Element {
  const analyse = (): void => go("analysis", { saved: saved.id, ply: String(ply) });
  const actions = (
    <>
      <Button id="analyse-game" once disabled={!isBegun(saved)} onPress={analyse}>
        {text().analyse}
      </Button>
      <SaveRecord saved={saved} />
    </>
  );
  return (
    <Card title={words().moves} actions={actions}>
      <MoveList line={saved.line} ply={ply} onPick={onPick} />
    </Card>
  );
}
