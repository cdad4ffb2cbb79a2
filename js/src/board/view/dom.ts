/** Makes elements. None has a `style` attribute, which a strict content security policy forbids. */

type Attributes = Record<string, string | number>;
type Child = Node | string | false | null | undefined;

function fill<E extends Element>(element: E, attributes: Attributes, children: Child[]): E {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children.filter((child): child is Node | string => Boolean(child)));
  return element;
}

export function html(tag: string, attributes: Attributes, ...children: Child[]): HTMLElement {
  return fill(document.createElement(tag), attributes, children);
}

export function svg(tag: string, attributes: Attributes, ...children: Child[]): SVGElement {
  return fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
}

const drawnFrom = new WeakMap<Element, string>();

/** Replaces an element's children, unless they were last drawn from equal data. */
export function redraw(element: Element, data: unknown, draw: () => Child[]): void {
  const key = JSON.stringify(data);
  if (drawnFrom.get(element) === key) return;
  drawnFrom.set(element, key);
  element.replaceChildren();
  fill(element, {}, draw());
}

const THEMED = { green: "hint", red: "capture", blue: "last", yellow: "warning" };

/** Sets the colour that an element's shapes take as `currentColor`. */
export function coloured<E extends HTMLElement | SVGElement>(element: E, color: string): E {
  const themed = Object.entries(THEMED).find(([name]) => name === color);
  element.style.color = themed ? `var(--${themed[1]})` : color;
  return element;
}
