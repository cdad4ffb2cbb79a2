import { useLayoutEffect, useMemo } from "preact/hooks";

import { href, route } from "./route";

/** Safari throws if the address is rewritten 100 times in 30 s, as a held key would do. */
const GAP_MS = 330;

let lastWritten = -Infinity;

/** Keeps the address up to date for a reload or for Back, without opening the screen anew. */
export function useRewrittenAddress(screen: string, params: Record<string, string> | null): void {
  const known = useMemo(() => ({ address: location.href }), [route.value]);
  useLayoutEffect(() => {
    const address = params && href(screen, params);
    if (!address || address === location.href) return;
    const write = (): void => {
      // The browser has gone elsewhere, and its `hashchange` is still to come.
      if (location.href !== known.address) return;
      known.address = address;
      lastWritten = performance.now();
      history.replaceState(history.state, "", address);
    };
    const timer = setTimeout(write, Math.max(0, lastWritten + GAP_MS - performance.now()));
    return () => clearTimeout(timer);
  });
}
