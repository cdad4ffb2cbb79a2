/**
 * Offline use, and updates. A new build is fetched in the background, and waits. It takes over
 * when the page is next loaded with no other tab open, so a tab never loses the files of its build.
 */

/** Browsers offer service workers and locks only over HTTPS, or on localhost. */
const isOffered = import.meta.env.PROD && "serviceWorker" in navigator;

/** How long the page waits for a new build to take over, before it starts with the old. */
const TAKE_OVER_MS = 5000;

/** Await it before the page starts, since it may load the page again. */
export async function takeUpdate(): Promise<void> {
  if (!isOffered) return;
  const { locks, serviceWorker } = navigator;
  if (serviceWorker.controller) {
    serviceWorker.addEventListener("controllerchange", () => location.reload());
  }
  const waiting = (await serviceWorker.getRegistration())?.waiting;
  // Every tab shares this lock for as long as it is open.
  const lock = `trapline ${new URL(".", location.href).pathname}`;
  if (waiting) {
    await locks.request(lock, { ifAvailable: true }, async (isAlone) => {
      if (!isAlone) return;
      waiting.postMessage("take over");
      // The old worker gives way only while the page asks nothing of it.
      await new Promise((resolve) => setTimeout(resolve, TAKE_OVER_MS));
    });
  }
  locks.request(lock, { mode: "shared" }, () => new Promise(() => {})).catch(console.warn);
}

/** Call it once the first screen is drawn, so that the rest of the site does not hold it up. */
export async function keepOffline(): Promise<void> {
  if (isOffered) await navigator.serviceWorker.register("sw.js");
}
