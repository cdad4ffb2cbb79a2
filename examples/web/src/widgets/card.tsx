import "./card.css";

import type { ComponentChildren, JSX } from "preact";

interface Props {
  id?: string;
  title?: string;
  /** Buttons beside the title. */
  actions?: ComponentChildren;
  children?: ComponentChildren;
}

export function Card({ id, title, actions, children }: Props): JSX.Element {
  return (
    <section id={id} class="card" aria-label={title}>
      {title && (
        <div class="heading">
          <h2>{title}</h2>
          {actions}
        </div>
      )}
      {children}
    </section>
  );
}
