/** Which screen is open. It is the address's hash, so Back, reloads and links work on any host. */

import { signal } from "@preact/signals";

export interface ScreenProps {
  params: URLSearchParams;
}

type Params = Record<string, string>;

export const route = signal(readRoute());

addEventListener("hashchange", () => (route.value = readRoute()));
// After Firefox has restored a reloaded page's scroll, the first tap can make the page jump.
history.scrollRestoration = "manual";

function readRoute(): ScreenProps & { screen: string } {
  const [screen, ...query] = location.hash.slice(1).split("?");
  return { screen: screen || "play", params: new URLSearchParams(query.join("?")) };
}

/** The whole address of a screen. */
export function href(screen: string, params: Params = {}): string {
  const query = new URLSearchParams(params).toString();
  const url = new URL(location.href);
  url.hash = screen === "play" ? "" : screen + (query && `?${query}`);
  return url.href;
}

/** Opens a screen. With `replace`, it takes this one's place in the history, and does not scroll. */
export function go(screen: string, params: Params = {}, { replace = false } = {}): void {
  const address = href(screen, params);
  if (replace) history.replaceState(history.state, "", address);
  else {
    if (address !== location.href) history.pushState({ isFromSite: true }, "", address);
    scrollTo({ top: 0 });
  }
  route.value = readRoute();
}

/** Returns to the screen before, or to play if the player came by a link from elsewhere. */
export function leave(): void {
  if (history.state) history.back();
  else go("play", {}, { replace: true });
}
