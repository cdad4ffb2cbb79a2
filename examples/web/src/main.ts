import { App, messageOf } from "./app";
import { Engine } from "./engine";
import { loadRules } from "./rules";
import { textIn } from "./text";
import { byId } from "./ui/dom";
import { showPage } from "./ui/page";

loadRules()
  .then((module) => showPage(new App(new Engine(module))))
  .catch((why: unknown) => {
    byId("loading").hidden = false;
    byId("loading").textContent = textIn(null).loadFailed(messageOf(why));
  });
