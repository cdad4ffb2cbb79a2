/** The page's language, and texts that follow it. */

import { signal } from "@preact/signals";

export const LANGUAGES = ["en", "zh-Hans", "zh-Hant"] as const;

export type Language = (typeof LANGUAGES)[number];

export const language = signal(browsersLanguage());

/** The first of the browser's languages that the page has. */
export function browsersLanguage(): Language {
  const tag = navigator.languages.find((it) => /^(en|zh)\b/i.test(it)) ?? "en";
  const locale = new Intl.Locale(tag).maximize();
  if (locale.language === "en") return "en";
  return locale.script === "Hant" ? "zh-Hant" : "zh-Hans";
}

/**
 * Returns a function that gives the texts in the page's language. The English ones set the type,
 * so a text that another language lacks does not compile.
 */
export function translated<T>(texts: { en: T } & Record<Language, NoInfer<T>>): () => T {
  return () => texts[language.value];
}
