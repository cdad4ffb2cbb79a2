/** Joins the page's parts to the app, and has the header, the notices and the rules page. */

import type { App } from "../app";
import { GAMES } from "../rules";
import type { Text } from "../text";
import { Board } from "./board";
import { wireControls } from "./controls";
import { button, byId, make, redraw, setText } from "./dom";
import { wireHistory } from "./history";
import { wireOptions } from "./options";
import { showStatus } from "./status";

export function showPage(app: App): void {
  const board = new Board(app);
  const parts = [wireHeader(app), wireControls(app), wireOptions(app), wireHistory(app)];
  app.shown = () => {
    board.show();
    showStatus(app);
    showNotices(app);
    for (const show of parts) show();
  };
  addEventListener("storage", ({ key }) => {
    if (key !== "trapline.results") return;
    app.library.catchUp();
    app.shown();
  });
  // A hidden list could not scroll to its last move.
  byId("page").hidden = false;
  app.shown();
  byId("loading").hidden = true;
}

function wireHeader(app: App): () => void {
  for (const game of GAMES) byId(game).addEventListener("click", () => app.switchTo(game));
  byId("language").addEventListener("click", () =>
    app.setLanguage(app.text.tag === "en" ? "zh" : "en"),
  );
  byId("show-rules").addEventListener("click", () => byId("help", HTMLDialogElement).showModal());

  return () => {
    const { text } = app;
    const { game } = app.saved.line;
    document.documentElement.lang = text.tag;
    document.title = `${text.games[game]} · trapline`;
    document.body.className = game;
    for (const name of GAMES) byId(name).setAttribute("aria-pressed", String(name === game));
    setText(byId("language"), text.otherLanguage);
    byId("language").lang = text.tag === "en" ? "zh-Hans" : "en";
    for (const element of document.querySelectorAll<HTMLElement>("[data-text]")) {
      setText(element, text.labels[element.dataset.text as keyof Text["labels"]]);
    }
    redraw(byId("help-text"), [text.tag, game], () => [
      ...[game, ...GAMES.filter((other) => other !== game)].flatMap((name) => [
        make("h3", {}, text.games[name]),
        make("ul", {}, ...text.help[name].map((rule) => make("li", {}, rule))),
      ]),
      make("p", {}, text.help.board),
      make("small", {}, text.help.notice),
    ]);
  };
}

function showNotices(app: App): void {
  const { text, notices } = app;
  redraw(
    byId("notices"),
    notices.map(({ say }) => say(text)),
    () =>
      notices.map(({ topic, say, offer }) => {
        const accept = (): void => {
          // A later notice with the same words may have taken this one's place.
          const latest = app.notices.find((notice) => notice.topic === topic);
          app.dismiss(topic);
          latest?.offer?.accept();
        };
        return make(
          "div",
          { class: "notice" },
          make("p", {}, say(text)),
          ...(offer ? [button(offer.label(text), accept)] : []),
          button("×", () => app.dismiss(topic), { "aria-label": text.dismiss, class: "dismiss" }),
        );
      }),
  );
}
