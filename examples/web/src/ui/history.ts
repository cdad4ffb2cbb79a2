/** The moves of this game, the results, and the last games. */

import type { App } from "../app";
import { COUNTS } from "../library";
import { view } from "../rules";
import type { SavedGame } from "../saved";
import { exportAll, exportRecord } from "../transfer";
import { button, byId, make, redraw, setText } from "./dom";
import { describeEnding } from "./status";

/** Returns what keeps them up to date. */
export function wireHistory(app: App): () => void {
  const picker = byId("file", HTMLInputElement);
  byId("save-record").addEventListener("click", () => exportRecord(app.saved));
  byId("export").addEventListener("click", () => exportAll(app.library));
  byId("import").addEventListener("click", () => picker.click());
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    // Emptied, so that the same file can be chosen again.
    if (file) void app.importFile(file).finally(() => (picker.value = ""));
  });

  return () => {
    const { library, text, saved } = app;
    showMoves(app);
    const totals = library.totals(saved.line.game);
    for (const name of COUNTS) setText(byId(name), String(totals[name]));
    byId("no-games").hidden = library.finished.length > 0;
    redraw(byId("games"), [text.tag, library.finished.map(({ id }) => id)], () =>
      library.finished.map((game) => drawGame(game, app)),
    );
  };
}

function showMoves({ saved, replay, session }: App): void {
  const list = byId("moves");
  const ply = replay?.ply ?? saved.line.moves.length - (session.stage ? 1 : 0);
  const moves = saved.line.moves.slice(0, ply);
  const rounds = Array.from({ length: Math.ceil(ply / 2) }, (_, n) =>
    moves.slice(2 * n, 2 * n + 2),
  );
  const draw = (): Node[] =>
    rounds.map((round) =>
      make("li", {}, ...round.map((move) => make("span", { title: move }, move))),
    );
  if (redraw(list, moves, draw)) list.scrollTop = list.scrollHeight;
}

function drawGame(saved: SavedGame, app: App): HTMLElement {
  const { text } = app;
  const { game } = saved.line;
  const shown = view(saved.line);
  const players =
    saved.opponent === "person"
      ? [text.labels.person]
      : [text.labels[saved.level], text.name(shown.sides[saved.side])];
  const day = new Date(saved.time).toLocaleDateString(text.tag, { month: "short", day: "numeric" });
  const open = (): void => {
    app.openReplay(saved);
    scrollTo({ top: 0 });
  };
  return make(
    "li",
    {},
    make(
      "div",
      {},
      make("b", {}, describeEnding(shown, game, text)),
      make("small", {}, [text.games[game], ...players, day].join(" · ")),
    ),
    button(text.labels.replay, open),
  );
}
