/** The site's items in `localStorage` and `sessionStorage`. Either may be blocked or full. */

const PREFIX = "trapline.";

type Area = "localStorage" | "sessionStorage";

/** By their names, without the prefix. */
export function readItems(area: Area): Record<string, string> {
  try {
    const own = Object.entries<string>(window[area]).filter(([key]) => key.startsWith(PREFIX));
    return Object.fromEntries(own.map(([key, text]) => [key.slice(PREFIX.length), text]));
  } catch {
    return {};
  }
}

/** Null removes the item. Returns whether it could be done. */
export function writeItem(area: Area, name: string, value: object | null): boolean {
  try {
    if (value) window[area].setItem(PREFIX + name, JSON.stringify(value));
    else window[area].removeItem(PREFIX + name);
    return true;
  } catch {
    return false;
  }
}
