import { useLayoutEffect } from "preact/hooks";

/** How many moves each key goes forward. */
export const KEYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowRight: 1,
  Home: -Infinity,
  End: Infinity,
};

/** Goes through a game by the arrow keys, Home and End, wherever the focus is. */
export function useArrowKeys(onShift: (shift: number) => void): void {
  useLayoutEffect(() => {
    const press = (event: KeyboardEvent): void => {
      const shift = KEYS[event.key];
      // The board, menus and text have their own use for these keys, and Alt+Left is the browser's.
      const isTaken =
        event.defaultPrevented ||
        event.altKey ||
        event.metaKey ||
        (event.target instanceof Element && event.target.closest("select, textarea, dialog"));
      if (shift === undefined || isTaken) return;
      event.preventDefault();
      onShift(shift);
    };
    addEventListener("keydown", press);
    return () => removeEventListener("keydown", press);
  });
}
