/** Links to the position and to the whole record, and both as text. */

import type { JSX } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import { gameOf } from "../game/line";
import { dayOf, download } from "../library/download";
import { text as libraryText } from "../library/text";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { linkToPosition, linkToRecord } from "./address";
import type { Analysis } from "./analysis";
import { text } from "./text";

export function Share({
  analysis,
  onClose,
}: {
  analysis: Analysis;
  onClose: () => void;
}): JSX.Element {
  const line = analysis.line.value;
  const [[record, link], setWritten] = useState(["", ""]);
  const write = async (): Promise<void> => {
    const pgn = await analysis.record().text("pgn");
    setWritten([pgn, await linkToRecord(analysis, pgn)]);
  };
  useEffect(() => void write(), [analysis.contents.value, line]);
  return (
    <Dialog title={text().share} onClose={onClose}>
      <div class="fields">
        <Field id="game-link" label={text().gameLink} value={link} />
        <Field id="position-link" label={text().positionLink} value={linkToPosition(line)} />
        <small>{text().aboutLinks}</small>
        <Field id="position-text" label={text().positionText} value={gameOf(line).position} />
        <Field id="record-text" label={text().recordText} value={record} rows={4} />
        <Button
          id="save-record"
          once
          onPress={() => download(`${line.game}-${dayOf(Date.now())}.pgn`, record)}
        >
          {libraryText().saveRecord}
        </Button>
      </div>
    </Dialog>
  );
}

interface FieldProps {
  id: string;
  label: string;
  value: string;
  rows?: number;
}

function Field({ id, label, value, rows = 1 }: FieldProps): JSX.Element {
  const field = useRef<HTMLTextAreaElement>(null);
  const [said, setSaid] = useState<"copied" | "copyByHand">();
  const copy = async (): Promise<void> => {
    try {
      await navigator.clipboard.writeText(value);
      setSaid("copied");
    } catch {
      // A host without HTTPS has no clipboard, and a browser may refuse it.
      field.current?.focus();
      setSaid("copyByHand");
    }
  };
  return (
    <div class="field">
      <label id={`${id}-label`} for={id}>
        {label}
      </label>
      <small role="status">{said && text()[said]}</small>
      <textarea
        id={id}
        ref={field}
        readOnly
        rows={rows}
        wrap="off"
        value={value}
        onFocus={({ currentTarget }) => currentTarget.select()}
      />
      <Button aria-describedby={`${id}-label`} disabled={!value} onPress={() => void copy()}>
        {text().copy}
      </Button>
    </div>
  );
}
