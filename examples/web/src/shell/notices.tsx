/** Messages that float over the page until they are closed. */

import { signal } from "@preact/signals";
import type { JSX } from "preact";

import { Button } from "../widgets/button";
import { text } from "./text";

/** Its texts are functions, so that they follow a change of language. */
export interface Notice {
  /** A notice replaces the last one of its topic. */
  topic: string;
  say: () => string;
  offer?: { label: () => string; accept: () => void };
}

const notices = signal<Notice[]>([]);

export function tell(notice: Notice): void {
  dismiss(notice.topic);
  notices.value = [...notices.peek(), notice];
}

export function dismiss(topic: string): void {
  notices.value = notices.peek().filter((notice) => notice.topic !== topic);
}

export function Notices(): JSX.Element {
  return (
    <div id="notices" role="alert">
      {notices.value.map(({ topic, say, offer }) => (
        <div key={topic} class="notice">
          <p>{say()}</p>
          {offer && (
            <Button
              once
              onPress={() => {
                dismiss(topic);
                offer.accept();
              }}
            >
              {offer.label()}
            </Button>
          )}
          <Button once class="dismiss" aria-label={text().dismiss} onPress={() => dismiss(topic)}>
            ×
          </Button>
        </div>
      ))}
    </div>
  );
}
