/** The buttons Export and Import, and what the page says of an import. */

import type { JSX } from "preact";
import { useRef } from "preact/hooks";

import { dismiss, tell } from "../shell/notices";
import { store } from "../storage";
import type { Imported } from "../storage/store";
import { Button } from "../widgets/button";
import { dayOf, download } from "./download";
import { importText } from "./import-text";
import { text } from "./text";

const MAX_MEGABYTES = 200;
/** A message names this many damaged entries, and counts the rest. */
const FAULTS_NAMED = 3;

export function Export({ id }: { id?: string }): JSX.Element {
  const save = (): void => download(`trapline-${dayOf(Date.now())}.json`, store.export());
  return (
    <Button id={id} once onPress={save}>
      {text().export}
    </Button>
  );
}

export function Import(): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  const take = async (input: HTMLInputElement): Promise<void> => {
    const [file] = input.files ?? [];
    if (!file) return;
    dismiss("import");
    const say = await importFile(file);
    // Emptied, so that the same file can be chosen again.
    input.value = "";
    tell({ topic: "import", say });
  };
  return (
    <>
      <Button id="import" once onPress={() => picker.current?.click()}>
        {text().import}
      </Button>
      <input
        ref={picker}
        id="import-file"
        type="file"
        hidden
        onChange={({ currentTarget }) => void take(currentTarget)}
      />
    </>
  );
}

async function importFile(file: File): Promise<() => string> {
  const refuse = (why: () => string) => () => importText().nothingFrom(file.name, why());
  if (file.size > MAX_MEGABYTES * 1e6) return refuse(() => importText().tooBig(MAX_MEGABYTES));
  const json = await readText(file);
  const result = json === null ? "unreadable" : await store.import(json);
  if (typeof result === "string") return refuse(() => importText().refusals[result]);
  return () => describe(file.name, result);
}

/** Unlike `file.text()`, a `FileReader` follows the mark that Windows puts before UTF-16. */
function readText(file: File): Promise<string | null> {
  return new Promise((resolve) => {
    const reader = new FileReader();
    reader.onloadend = () => resolve(reader.result as string | null);
    reader.readAsText(file);
  });
}

function describe(name: string, report: Imported): string {
  const { games, analyses, totals, redated, faults, trouble } = report;
  const words = importText();
  const newAnalyses = analyses.added + analyses.updated + analyses.forked;
  const taken = [
    games.added > 0 && words.added(games.added),
    games.updated > 0 && words.updated(games.updated),
    games.forked > 0 && words.forked(games.forked),
    newAnalyses > 0 && words.analyses(newAnalyses),
    totals.added + totals.updated > 0 && words.totals,
  ].filter((part) => part !== false);
  const named = faults
    .slice(0, FAULTS_NAMED)
    .map((it) => words.fault(it.list, it.number, it.field));
  const sentences = [
    taken.length > 0 ? words.imported(name, taken) : words.nothingNew(name),
    games.known > 0 && words.known(games.known),
    redated > 0 && words.redated(redated),
    faults.length > 0 && words.leftOut(faults.length, named),
    taken.length > 0 && trouble !== null && words.unsaved,
  ];
  return sentences.filter(Boolean).join(words.space);
}
