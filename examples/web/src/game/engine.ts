import { Engine } from "trapline";

/** One for all screens, so that it loads once. It loads nothing until it is first asked. */
export const engine = new Engine();
