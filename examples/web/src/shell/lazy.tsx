import { signal } from "@preact/signals";
import type { ComponentType } from "preact";
import { useEffect } from "preact/hooks";

import { Button } from "../widgets/button";
import type { ScreenProps } from "./route";
import { text } from "./text";

type Screen = ComponentType<ScreenProps>;

/** A screen whose code is fetched when it is first opened. */
export function lazy(load: () => Promise<{ default: Screen }>): Screen {
  const loaded = signal<Screen | "failed" | null>(null);
  return (props) => {
    useEffect(() => {
      load().then(
        (module) => (loaded.value = module.default),
        () => (loaded.value = "failed"),
      );
    }, []);
    const Loaded = loaded.value;
    if (Loaded && Loaded !== "failed") return <Loaded {...props} />;
    return (
      <main class="message">
        <p role="status">{Loaded ? text().loadFailed : text().loading}</p>
        {/* A browser remembers a failed import until the page is loaded again. */}
        {Loaded && <Button onPress={() => location.reload()}>{text().tryAgain}</Button>}
      </main>
    );
  };
}
