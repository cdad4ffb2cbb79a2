import "./dialog.css";

import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { text } from "../shell/text";
import { Button } from "./button";

interface Props {
  title: string;
  onClose: () => void;
  children?: ComponentChildren;
}

/** It is modal for as long as it is mounted. Only its body scrolls, so Close stays in view. */
export function Dialog({ title, onClose, children }: Props): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} aria-label={title} onClose={onClose}>
      <div class="heading">
        <h2>{title}</h2>
        <Button onPress={() => dialog.current?.close()}>{text().close}</Button>
      </div>
      <div class="body" tabIndex={0}>
        {children}
      </div>
    </dialog>
  );
}
