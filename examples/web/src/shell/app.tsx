/** What every screen has around it. */

import "./shell.css";

import { effect } from "@preact/signals";
import { type JSX, render } from "preact";

import { words } from "../game/words";
import { Unsaved } from "../library/unsaved";
import Play from "../play/screen";
import { store } from "../storage";
import { Header } from "./header";
import { browsersLanguage, language } from "./language";
import { Notices } from "./notices";
import { route } from "./route";
import { SCREENS } from "./screens";
import { shown } from "./shown";

export async function start(page: HTMLElement): Promise<void> {
  await store.open();
  effect(() => {
    language.value = store.settings.value.language ?? browsersLanguage();
  });
  effect(() => {
    document.documentElement.lang = language.value;
    if (shown.value) document.title = `${words().games[shown.value.game]} · trapline`;
  });
  render(<App />, page);
}

function App(): JSX.Element {
  const { screen, params } = route.value;
  const Screen = SCREENS.get(screen) ?? Play;
  return (
    <>
      <Header />
      <Unsaved />
      <Screen params={params} />
      <Notices />
    </>
  );
}
