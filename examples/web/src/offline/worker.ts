/** The service worker. It keeps every file of one build, and answers from them. */

import { addRoute, precache, type PrecacheEntry } from "workbox-precaching";

/** `plugin.ts` puts the list here. */
declare const FILES_OF_BUILD: PrecacheEntry[];
declare const self: EventTarget & {
  clients: { claim(): Promise<void> };
  skipWaiting(): Promise<void>;
};

precache(FILES_OF_BUILD);
addRoute({ ignoreURLParametersMatching: [/./] });

// The tab of the first visit then works offline too.
self.addEventListener("activate", () => void self.clients.claim());
// The page's one message says that no other tab needs the old files.
self.addEventListener("message", () => void self.skipWaiting());
