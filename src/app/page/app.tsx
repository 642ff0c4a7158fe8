import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { embeddedBytes } from "../../view/page/embedded.js";
import { addressParameters, changeAddress } from "../../view/page/model/address.js";
import type { Chosen, ChosenFile, OpenedMap } from "../protocol.js";
import { type Choice, choiceOf, EXAMPLE_ID, isSaveName } from "./choice.js";
import { droppedFiles } from "./files.js";
import { ask, JobStatus, useJob } from "./job.js";
import { SelfTest } from "./panels/self-test.js";
import { SaveList, StartScreen } from "./start-screen.js";
import { Workspace } from "./workspace.js";

export function App(): JSX.Element {
  const [shown, setShown] = useState<Choice & { opened: OpenedMap; key: number }>();
  const [tried, setTried] = useState<Chosen>();
  const [saves, setSaves] = useState<readonly ChosenFile[]>([]);
  const [isDragging, setDragging] = useState(false);
  const opening = useJob<void>();

  // What is on screen stays until the next file has opened, so a wrong one costs nothing.
  const open = (choosing: Choice | Promise<Choice | { saves: ChosenFile[] }>): void =>
    opening.start("Opening", async (onStep, isLatest) => {
      setTried(undefined);
      const choice = await choosing;
      if (!isLatest()) return;
      if ("saves" in choice) {
        setSaves(choice.saves);
        return close();
      }
      const { chosen, earlier } = choice;
      setTried(chosen);
      const opened = await ask("open", [chosen], onStep);
      if (!isLatest()) return;
      if (addressParameters().get("file") !== chosen.id) history.replaceState(null, "", "#");
      changeAddress({ file: chosen.id });
      setShown((old) => ({ chosen, earlier, opened, key: (old?.key ?? 0) + 1 }));
    });
  const choose = (files: readonly ChosenFile[]): void => open(Promise.resolve(files).then(choiceOf));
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
          wasReloaded={![null, EXAMPLE_ID].includes(addressParameters().get("file"))}
          onChoose={choose}
          onExample={() => open(exampleCity())}
        >
          {status}
          {opening.failure && tried?.files.every(isSaveName) && <SelfTest key={tried.id} chosen={tried} />}
          <SaveList saves={saves} onChoose={(save) => choose([save])} />
        </StartScreen>
      )}
      {isDragging && <div class="drop-cover">Drop to open</div>}
    </>
  );
}

async function exampleCity(): Promise<Choice> {
  return {
    chosen: { id: EXAMPLE_ID, files: [{ path: "city.cok", content: new Blob([await embeddedBytes("city")]) }] },
  };
}
