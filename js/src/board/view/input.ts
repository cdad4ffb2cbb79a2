/** Turns a finger, a mouse, a keyboard and a screen reader into taps and drops. */

import type { Point } from "./geometry.js";

/** How far a press may wander and still be a tap, as a share of a square. */
const SLOP = 0.25;

const OFFSETS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowUp: [0, -1],
  ArrowDown: [0, 1],
  Home: [-Infinity, 0],
  End: [Infinity, 0],
  PageUp: [0, -Infinity],
  PageDown: [0, Infinity],
};

/** A square, or a brush of the palette. */
export type Spot = { square: string; brush?: undefined } | { square?: undefined; brush: string };

export interface Gestures {
  tap(spot: Spot): void;
  /** A drag has begun. */
  lift(spot: Spot): void;
  /** `to` is `null` off the board. */
  drop(spot: Spot, to: string | null): void;
  moveFocus(square: string, offset: Point): void;
  /** Any other key on a square. Returns whether it meant something. */
  type(square: string, key: string): boolean;
}

interface Press {
  readonly button: HTMLElement;
  readonly start: PointerEvent;
  isDrag: boolean;
}

export class Input {
  private press: Press | null = null;
  /** A browser may follow a drag with a click on the place where it began. */
  private skipsClick = false;

  constructor(
    private readonly root: ShadowRoot,
    surface: HTMLElement,
    private readonly gestures: Gestures,
  ) {
    surface.addEventListener("pointerdown", (event) => this.down(event));
    surface.addEventListener("pointermove", (event) => this.move(event));
    surface.addEventListener("pointerup", (event) => this.up(event));
    surface.addEventListener("pointercancel", () => this.release());
    surface.addEventListener("keydown", (event) => this.key(event));
    surface.addEventListener("click", ({ target }) => {
      const button = buttonOf(target);
      if (button && !this.skipsClick) gestures.tap(spotOf(button));
      this.skipsClick = false;
    });
  }

  private down(event: PointerEvent): void {
    const button = buttonOf(event.target);
    this.release();
    this.skipsClick = false;
    if (!button || !event.isPrimary || event.button !== 0) return;
    button.setPointerCapture(event.pointerId);
    this.press = { button, start: event, isDrag: false };
  }

  private move(event: PointerEvent): void {
    const { press } = this;
    if (press?.start.pointerId !== event.pointerId) return;
    const { button, start } = press;
    const [x, y] = [event.clientX - start.clientX, event.clientY - start.clientY];
    const canDrag = button.dataset.grip === "drag" || button.dataset.brush;
    if (!press.isDrag && Math.hypot(x, y) > SLOP * button.offsetWidth) {
      press.isDrag = true;
      if (canDrag) this.gestures.lift(spotOf(button));
    }
    if (!press.isDrag || !canDrag) return;
    button.toggleAttribute("data-dragged", true);
    button.style.setProperty("--drag", `${x}px ${y}px`);
  }

  private up({ pointerId, clientX, clientY }: PointerEvent): void {
    const { press } = this;
    if (press?.start.pointerId !== pointerId) return;
    const wasLifted = press.button.hasAttribute("data-dragged");
    this.release();
    const end = buttonOf(this.root.elementFromPoint(clientX, clientY));
    const isDropped = press.isDrag && end !== press.button;
    this.skipsClick = wasLifted || isDropped;
    if (isDropped) this.gestures.drop(spotOf(press.button), end?.dataset.square ?? null);
  }

  private release(): void {
    this.press?.button.removeAttribute("data-dragged");
    this.press = null;
  }

  private key(event: KeyboardEvent): void {
    this.skipsClick = false;
    const square = buttonOf(event.target)?.dataset.square;
    if (!square || event.altKey || event.ctrlKey || event.metaKey) return;
    const offset = OFFSETS[event.key];
    if (offset) this.gestures.moveFocus(square, offset);
    if (offset || this.gestures.type(square, event.key)) event.preventDefault();
  }
}

function buttonOf(target: EventTarget | null): HTMLElement | null {
  return target instanceof Element ? target.closest("[data-square], [data-brush]") : null;
}

function spotOf({ dataset: { square, brush } }: HTMLElement): Spot {
  return square ? { square } : { brush: brush! };
}
