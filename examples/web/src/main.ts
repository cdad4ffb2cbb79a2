/** Starts the page. The app is imported here, so that a failure to load its rules can be told. */

import { keepOffline, takeUpdate } from "./offline";
import { text } from "./shell/text";

const loading = document.getElementById("loading") as HTMLElement;

takeUpdate()
  .catch(console.warn)
  .then(() => import("./shell/app"))
  .then(({ start }) => start(document.getElementById("page") as HTMLElement))
  .then(() => {
    loading.remove();
    keepOffline().catch(console.warn);
  })
  .catch((why: unknown) => {
    const retry = document.createElement("button");
    retry.append(text().tryAgain);
    retry.addEventListener("click", () => location.reload());
    loading.replaceChildren(text().loadFailed, retry);
    console.warn(why);
  });
