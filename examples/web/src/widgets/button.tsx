import { signal } from "@preact/signals";
import type { ButtonHTMLAttributes, JSX } from "preact";

/** The longest usual gap between the two halves of a double tap. */
const DOUBLE_TAP_MS = 500;

/** All buttons rest, since the first tap may have put another one under the finger. */
const isResting = signal(false);

interface Props extends Omit<ButtonHTMLAttributes<HTMLButtonElement>, "class" | "disabled"> {
  onPress: () => void;
  class?: string;
  /** The likely next action. */
  main?: boolean;
  /** A disabled button keeps the focus, so that a keyboard does not lose its place. */
  disabled?: boolean;
  /** A double tap counts as one press. */
  once?: boolean;
}

export function Button({ onPress, main, disabled, once, ...rest }: Props): JSX.Element {
  const press = (): void => {
    if (disabled || isResting.value) return;
    if (once) {
      isResting.value = true;
      setTimeout(() => (isResting.value = false), DOUBLE_TAP_MS);
    }
    onPress();
  };
  return (
    <button
      type="button"
      {...rest}
      class={[rest.class, main && "main", disabled && "off"].filter(Boolean).join(" ")}
      aria-disabled={disabled || isResting.value}
      onClick={press}
    />
  );
}
