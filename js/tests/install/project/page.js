import "trapline/board";

import * as uses from "./uses.js";

document.querySelector("trapline-board").game = uses.game;
window.uses = uses;
