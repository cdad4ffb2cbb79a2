/** The screens, by their names in the address. Only those of the first visit load at once. */

import type { ComponentType } from "preact";

import AllGames from "../library/screen";
import Play from "../play/screen";
import Replay from "../replay/screen";
import { lazy } from "./lazy";
import type { ScreenProps } from "./route";

export const SCREENS = new Map<string, ComponentType<ScreenProps>>([
  ["play", Play],
  ["replay", Replay],
  ["games", AllGames],
  ["analysis", lazy(() => import("../analysis/screen"))],
  ["editor", lazy(() => import("../editor/screen"))],
]);
