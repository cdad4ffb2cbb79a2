/**
 * Offline use, and updates. A new build is fetched in the background, and waits. It takes over
 * when the page is next loaded with no other tab open, so a tab never loses the files of its build.
 */

/** Browsers offer service workers and locks only over HTTPS, or on localhost. */
const isOffered = import.meta.env.PROD && "serviceWorker" in navigator;

/** Call it first of all, since it may load the page again. */
export async function takeUpdate(): Promise<void> {
  if (!isOffered) return;
  const { locks, serviceWorker } = navigator;
  if (serviceWorker.controller) {
    serviceWorker.addEventListener("controllerchange", () => location.reload());
  }
  const waiting = (await serviceWorker.getRegistration())?.waiting;
  const lock = `trapline ${new URL(".", location.href).pathname}`;
  if (waiting)
    await locks.request(
      lock,
      { ifAvailable: true },
      (alone) => alone && waiting.postMessage("take over"),
    );
  // Every tab holds this for as long as it is open.
  void locks.request(lock, { mode: "shared" }, () => new Promise(() => {}));
}

/** Call it once the first screen is drawn, so that the rest of the site does not hold it up. */
export async function keepOffline(): Promise<void> {
  if (isOffered) await navigator.serviceWorker.register("sw.js");
}
