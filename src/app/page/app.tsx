import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { embeddedBytes } from "../../view/page/embedded.js";
import { addressParameters, changeAddress } from "../../view/page/model/address.js";
import { type ChosenFile, inputsOf, type Opened } from "../protocol.js";
import { droppedFiles } from "./dropped-files.js";
import { type Choice, chosenOf, EXAMPLE_ID, modifiedAt } from "./files.js";
import { JobStatus, useJob } from "./job.js";
import { StartScreen } from "./start-screen.js";
import { ask } from "./worker-client.js";
import { Workspace } from "./workspace.js";

export function App(): JSX.Element {
  const [shown, setShown] = useState<Choice & { opened: Opened; key: number }>();
  const [isDragging, setDragging] = useState(false);
  const opening = useJob<void>();

  // What is on screen stays until the next file has opened, so a wrong one costs nothing.
  const open = (choosing: Choice | Promise<Choice>): void =>
    opening.start("Opening", async (onStep, isLatest) => {
      const { chosen, earlier } = await choosing;
      if (!isLatest()) return;
      const opened = await ask("open", [chosen], onStep);
      if (!isLatest()) return;
      if (addressParameters().get("file") !== chosen.id) history.replaceState(null, "", "#");
      changeAddress({ file: chosen.id });
      setShown((old) => ({ chosen, earlier, opened, key: (old?.key ?? 0) + 1 }));
    });
  const close = (): void => {
    history.replaceState(null, "", "#");
    opening.clear();
    setShown(undefined);
  };

  useEffect(() => {
    if (addressParameters().get("file") === EXAMPLE_ID) open(exampleCity());
  }, []);
  useLayoutEffect(() => {
    document.title = shown ? `${shown.opened.scene.title} – pathpack` : "pathpack";
    if (!shown) document.querySelector<HTMLElement>(".primary")?.focus({ focusVisible: false });
  }, [shown]);
  useLayoutEffect(() => {
    const listeners = new AbortController();
    const onDrag = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      setDragging(event.type === "dragover" || (event.type === "dragleave" && event.relatedTarget !== null));
      if (event.type === "drop") open(droppedFiles(event.dataTransfer).then(choiceOf));
    };
    for (const type of ["dragover", "dragleave", "drop"] as const) addEventListener(type, onDrag, listeners);
    return () => listeners.abort();
  }, []);

  const status = <JobStatus job={opening} />;
  return (
    <>
      {shown ? (
        <Workspace {...shown} key={shown.key} status={status} onOpen={open} onClose={close} />
      ) : (
        <StartScreen
          status={status}
          wasReloaded={![null, EXAMPLE_ID].includes(addressParameters().get("file"))}
          onChoose={(files) => open(Promise.resolve(files).then(choiceOf))}
          onExample={() => open(exampleCity())}
        />
      )}
      {isDragging && <div class="drop-cover">Drop to open</div>}
    </>
  );
}

/** A save's id file is left out, and of two saves the newer is compared with the older. */
function choiceOf(all: readonly ChosenFile[]): Choice {
  if (all.length === 0) throw new Error("There is no file in that folder.");
  const files = all.length > 1 ? all.filter(({ path }) => !/\.cok\.cid$/i.test(path)) : all;
  const arePair = files.length === 2 && inputsOf({ files }).filter((name) => /\.cok$/i.test(name)).length === 2;
  if (!arePair) return { chosen: chosenOf(files.length > 0 ? files : all) };
  const [earlier, chosen] = files
    .toSorted((a, b) => modifiedAt(a.content) - modifiedAt(b.content))
    .map((file) => chosenOf([file]));
  return { chosen, earlier };
}

async function exampleCity(): Promise<Choice> {
  return {
    chosen: { id: EXAMPLE_ID, files: [{ path: "city.cok", content: new Blob([await embeddedBytes("city")]) }] },
  };
}
