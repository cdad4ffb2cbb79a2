/** Warnings about storage, under the header of every screen. */

import "./library.css";

import type { JSX } from "preact";

import { text as shellText } from "../shell/text";
import { store } from "../storage";
import { Button } from "../widgets/button";
import { text } from "./text";
import { Export } from "./transfer";

/** The warning that nothing is saved cannot be closed. It goes when all is saved. */
export function Unsaved(): JSX.Element {
  const trouble = store.trouble.value;
  return (
    <div id="storage" role="alert">
      {trouble && (
        <div class="row">
          <p>
            <b>{text().unsaved(store.unsaved.value.length)}</b> {text().troubles[trouble]}
          </p>
          <Export />
        </div>
      )}
      {store.hasNewDamage.value && (
        <div class="row">
          <p>{text().damaged(store.damage.value.length)}</p>
          <Button once onPress={() => store.noticeDamage()}>
            {shellText().dismiss}
          </Button>
        </div>
      )}
    </div>
  );
}
