/** Takes a record or a position, pasted or from a file. */

import "./reader.css";

import type { JSX } from "preact";
import { useRef, useState } from "preact/hooks";
import { type GameRecord, IllegalMoveError } from "trapline";

import { PRESETS } from "../game/rules";
import { valueName, words } from "../game/words";
import { Button } from "../widgets/button";
import { Dialog } from "../widgets/dialog";
import { Records } from "./list";
import { explain, hasReason, read, type Reading, type Request } from "./read";
import { text } from "./text";

const FIRST_GAMES = 500;
/** How many of a file's errors are spelled out. */
const ERRORS = 5;
const ENCODINGS = ["big5", "gb18030", "windows-1252", "shift_jis", "utf-16le", "utf-16be"] as const;
const RULES = [...new Set(Object.values(PRESETS).flat())];

interface Props {
  onOpen: (record: GameRecord) => Promise<void>;
  onClose: () => void;
}

export function Reader({ onOpen, onClose }: Props): JSX.Element {
  const [pasted, setPasted] = useState("");
  const [request, setRequest] = useState<Request | null>(null);
  const [reading, setReading] = useState<Reading | null>(null);
  const latest = useRef(request);
  const file = useRef<HTMLInputElement>(null);

  const ask = async (wanted: Request): Promise<void> => {
    setRequest((latest.current = wanted));
    setReading(null);
    const found = await read(wanted);
    if (latest.current !== wanted) return;
    const [only, other] = found.records;
    // After a choice of encoding, the player must see whether the names have come out right.
    const needsLook = found.errors.length > 0 || only?.inferredRules || wanted.encoding;
    if (only && !other && !needsLook) await onOpen(only);
    else setReading(found);
  };
  const take = (source: string | File | undefined): void => {
    if (source === undefined) return;
    void ask({ source, encoding: "", rules: "", trustBoard: false, limit: FIRST_GAMES });
  };
  const drop = (event: DragEvent): void => {
    const dropped = event.dataTransfer?.files[0];
    if (dropped) event.preventDefault();
    take(dropped);
  };

  return (
    <Dialog title={text().title} onClose={onClose}>
      <div id="reader" class="fields" onDragOver={(event) => event.preventDefault()} onDrop={drop}>
        <label for="pasted">{text().paste}</label>
        <textarea
          id="pasted"
          rows={4}
          autofocus
          spellcheck={false}
          autocapitalize="off"
          placeholder="1. g3g4 a7a6"
          value={pasted}
          onInput={({ currentTarget }) => setPasted(currentTarget.value)}
        />
        <div class="row">
          <Button id="read" main disabled={pasted.trim() === ""} onPress={() => take(pasted)}>
            {text().openText}
          </Button>
          <Button id="choose-file" onPress={() => file.current?.click()}>
            {text().chooseFile}
          </Button>
          <input
            ref={file}
            type="file"
            hidden
            onChange={({ currentTarget }) => {
              take(currentTarget.files?.[0]);
              // The same file may be chosen again once it is mended.
              currentTarget.value = "";
            }}
          />
        </div>
        <div id="reading" role="status">
          {request && (reading ? <Summary {...{ request, reading }} /> : text().reading)}
        </div>
        {request && (
          <Remedies {...{ request, reading }} onChange={(it) => void ask({ ...request, ...it })} />
        )}
        {reading && <Records records={reading.records} onOpen={(it) => void onOpen(it)} />}
      </div>
    </Dialog>
  );
}

function Summary({ request, reading }: { request: Request; reading: Reading }): JSX.Element {
  const { records, errors } = reading;
  return (
    <>
      <b>
        {request.source instanceof File && <bdi>{request.source.name + words().colon}</bdi>}
        {records.length > 0 ? text().found(records.length) : text().nothingOpened}
      </b>
      {errors
        .slice(0, ERRORS)
        .map(explain)
        .map(({ said, detail }, index) => (
          <p key={index} class="error">
            {said} {detail && <small lang="en">{detail}</small>}
          </p>
        ))}
      {errors.length > ERRORS && <p>{text().moreErrors(errors.length - ERRORS)}</p>}
    </>
  );
}

interface RemediesProps {
  request: Request;
  /** It is null while a choice made here is being read, and that choice keeps the focus. */
  reading: Reading | null;
  onChange: (changes: Partial<Request>) => void;
}

/** The choices that could make a file readable. Nothing is guessed. */
function Remedies({ request, reading, onChange }: RemediesProps): JSX.Element {
  const { source, encoding, rules, trustBoard } = request;
  const { errors = [], records = [] } = reading ?? {};
  const menu = (name: "encoding" | "rules", options: [value: string, label: string][]) => (
    <label>
      {text()[name]}{" "}
      <select
        id={name}
        value={request[name]}
        onChange={({ currentTarget }) => onChange({ [name]: currentTarget.value })}
      >
        {options.map(([value, label]) => (
          <option key={value} value={value}>
            {label}
          </option>
        ))}
      </select>
    </label>
  );
  const doubtsEncoding = source instanceof File && hasReason(errors, "not_in_encoding", "not_text");
  const doubtsRules =
    errors.some((it) => it instanceof IllegalMoveError) || records.some((it) => it.inferredRules);
  return (
    <>
      {(encoding || doubtsEncoding) &&
        menu("encoding", [
          ["", "UTF-8"],
          ...ENCODINGS.map((it): [string, string] => [it, text().encodings[it]]),
        ])}
      {(rules || doubtsRules) &&
        menu("rules", [
          ["", text().asRecorded],
          ...RULES.map((it): [string, string] => [it, valueName(it)]),
        ])}
      {(trustBoard || hasReason(errors, "wrong_result")) && (
        <label>
          <input
            id="trust-board"
            type="checkbox"
            checked={trustBoard}
            onChange={() => onChange({ trustBoard: !trustBoard })}
          />{" "}
          {text().trustBoard}
        </label>
      )}
      {reading?.mayHaveMore && (
        <p class="row">
          {text().onlyFirst(FIRST_GAMES)}
          <Button id="read-all" onPress={() => onChange({ limit: undefined })}>
            {text().readAll}
          </Button>
        </p>
      )}
    </>
  );
}
