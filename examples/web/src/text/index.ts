import type { Language } from "../saved";
import { en } from "./en";
import { zh } from "./zh";

export type Text = typeof en;

/** With no language chosen, the first of the browser's that the page has. */
export function textIn(language: Language | null): Text {
  const preferred = navigator.languages.find((tag) => /^(en|zh)\b/i.test(tag)) ?? "en";
  return (language ?? preferred).toLowerCase().startsWith("zh") ? zh : en;
}
