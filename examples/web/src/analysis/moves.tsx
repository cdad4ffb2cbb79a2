/** The card of moves and variations, with what can be done to the move on the board. */

import { Fragment, type JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import type { GameNode } from "trapline";

import { words } from "../game/words";
import { dismiss, tell } from "../shell/notices";
import { Button } from "../widgets/button";
import { Card } from "../widgets/card";
import type { Analysis } from "./analysis";
import { severityOf } from "./faults";
import { text } from "./text";
import { isOnMainLine, makeMainLine, rowsOf } from "./tree";
import { marksOf, nameMove } from "./words";

/** How many moves are listed on each side of the one on the board. Real games are listed whole. */
const REACH = 600;
/** Deeper variations are indented no further. */
const MAX_INDENT = 5;
const DELETED = "deleted-moves";

export function Moves({ analysis }: { analysis: Analysis }): JSX.Element {
  const node = analysis.node.value;
  const remove = (): void => {
    const [name, accept] = [nameMove(node), analysis.remove()];
    tell({
      topic: DELETED,
      say: () => text().deleted(name),
      offer: { label: () => text().bringBack, accept },
    });
  };
  // To bring the moves back after a later change would undo that change.
  const deletedIn = useRef<unknown>(null);
  useLayoutEffect(() => {
    if (deletedIn.current !== analysis.contents.value) dismiss(DELETED);
  }, [analysis.contents.value]);
  useLayoutEffect(() => () => dismiss(DELETED), []);

  return (
    <Card id="variations" title={words().moves}>
      <Tree analysis={analysis} />
      <div class="row">
        <Button
          id="promote"
          disabled={isOnMainLine(node)}
          onPress={() => analysis.change(() => makeMainLine(node))}
        >
          {text().promote}
        </Button>
        <Button
          id="delete"
          once
          disabled={!node.parent}
          onPress={() => {
            remove();
            deletedIn.current = analysis.contents.value;
          }}
        >
          {text().delete}
        </Button>
      </div>
      <textarea
        id="comment"
        rows={2}
        aria-label={text().comment}
        placeholder={text().comment}
        value={node.comment}
        onInput={({ currentTarget }) =>
          analysis.change(() => (node.comment = wellFormed(currentTarget.value)))
        }
      />
    </Card>
  );
}

/** A keyboard may leave half of an emoji behind, which no record can hold. */
function wellFormed(typed: string): string {
  return typed.replace(/\p{Surrogate}/gu, "");
}

function Tree({ analysis }: { analysis: Analysis }): JSX.Element {
  const { root, start } = analysis;
  const current = analysis.node.value;
  const box = useRef<HTMLDivElement>(null);
  // It is read before the drawing, which may remove the button that has the focus.
  const hasFocus = box.current?.contains(document.activeElement);
  useLayoutEffect(() => {
    const button = box.current?.querySelector<HTMLElement>('[tabindex="0"]');
    if (!box.current || !button) return;
    // Not `scrollIntoView`, which would scroll the page too.
    box.current.scrollTop = button.offsetTop + (button.offsetHeight - box.current.clientHeight) / 2;
    if (hasFocus) button.focus({ preventScroll: true });
  }, [current]);

  const rows = rowsOf(root);
  const all = rows.flatMap(({ nodes }) => nodes);
  const place = all.indexOf(current);
  const listed = new Set(all.slice(Math.max(0, place - REACH), place + REACH));

  /** Up and down go to the other moves from the same position. */
  const press = (event: KeyboardEvent): void => {
    const shift = { ArrowUp: -1, ArrowDown: 1 }[event.key];
    const choices = current.parent?.children ?? [];
    if (!shift) return;
    event.preventDefault();
    analysis.goTo(choices[choices.indexOf(current) + shift] ?? current);
  };
  const move = (node: GameNode, isFirst: boolean, depth: number): JSX.Element => {
    const label = node.label ?? "";
    const severity = severityOf(node);
    const name = [
      depth > 0 && text().variation,
      nameMove(node),
      severity && text().severities[severity],
    ];
    return (
      <Fragment key={node.ply}>
        {node.intro && <q>{node.intro}</q>}
        <button
          type="button"
          class={severity}
          aria-label={name.filter(Boolean).join(", ")}
          aria-current={node === current}
          tabIndex={node === (current.parent ? current : all[0]) ? 0 : -1}
          onClick={() => analysis.goTo(node)}
        >
          {(isFirst || !label.endsWith("...")) && <small>{label} </small>}
          {node.move}
          {marksOf(node)}
        </button>
        {node.comment && <q>{node.comment}</q>}
      </Fragment>
    );
  };
  return (
    <div id="tree" ref={box} class={start.game} onKeyDown={press}>
      {root.comment && <q>{root.comment}</q>}
      {all.length === 0 && <small>{text().noMoves}</small>}
      {place > REACH && <p>…</p>}
      {rows.map(({ depth, isBranch, nodes }, index) => {
        const shown = nodes.filter((node) => listed.has(node));
        return (
          shown.length > 0 && (
            <p
              key={index}
              class={depth === 0 ? "" : isBranch ? "variation branch" : "variation"}
              style={{ "--depth": Math.min(depth, MAX_INDENT) }}
            >
              {shown.map((node, at) => move(node, at === 0, depth))}
            </p>
          )
        );
      })}
      {place + REACH < all.length && <p>…</p>}
    </div>
  );
}
