import { Store } from "./store";

export { isBegun, newAnalysis, newGame } from "./saved";
export type { Players, SavedAnalysis, SavedGame } from "./saved";

export const store = new Store();
