import type { JSX } from "preact";
import { useEffect, useLayoutEffect, useRef, useState } from "preact/hooks";
import { embeddedBytes } from "../../view/page/embedded.js";
import { addressParameters, addVisit, changeAddress, clearAddress, onVisit } from "../../view/page/model/address.js";
import { type Chosen, type ChosenFile, isSaveName, type JobStep, type KnownDll, type OpenedMap } from "../protocol.js";
import {
  type Choice,
  choiceOf,
  chosenOf,
  EXAMPLE_ID,
  holdsDlls,
  layersOf,
  savesBesideDlls,
  withLayersAdded,
} from "./choice.js";
import { useDroppedFiles } from "./files.js";
import { ask, JobStatus, useJob } from "./job.js";
import { type KnownDlls, keepDlls, knownDlls, withDllsAdded } from "./known-dlls.js";
import { type DllActions, DllContext, KnownDllList } from "./panels/dlls.js";
import { SelfTest } from "./panels/self-test.js";
import { SaveList, StartScreen } from "./start-screen.js";
import { Workspace } from "./workspace.js";

type Shown = Choice & { readonly opened: OpenedMap; readonly key: number };

type OnStep = (step: JobStep) => void;

const NO_DLL_OF_USE = "None of these is Game.dll, or the DLL of a mod for Cities: Skylines II.";

export function App(): JSX.Element {
  const [shown, setShown] = useState<Shown>();
  // The first screen lies over what is open, which stays as it is until something else has opened.
  const [isChoosing, setChoosing] = useState(true);
  const [tried, setTried] = useState<Chosen>();
  const [saves, setSaves] = useState<readonly ChosenFile[]>([]);
  const [known, setKnown] = useState<KnownDlls>({ dlls: [], areKept: true });
  const [damaged, setDamaged] = useState<readonly string[]>([]);
  const opening = useJob<void>();
  const map = isChoosing ? undefined : shown;
  const now = useRef({ shown, map });
  now.current = { shown, map };

  const open = (choosing: (onStep: OnStep) => Promise<Choice | { saves: ChosenFile[] } | undefined>): void =>
    opening.start("Opening", async (onStep, isLatest) => {
      setTried(undefined);
      const choice = await choosing(onStep);
      if (!isLatest() || !choice) return;
      if ("saves" in choice) {
        setSaves(choice.saves);
        return now.current.map && addVisit(true);
      }
      setTried(choice.chosen);
      const opened = await ask("open", [choice.chosen, choice.network], onStep);
      if (!isLatest()) return;
      const id = addressId(choice);
      if (!now.current.map) addVisit();
      if (addressParameters().get("file") !== id) clearAddress();
      changeAddress({ file: id });
      setShown((old) => ({ ...choice, opened, key: (old?.key ?? 0) + 1 }));
    });
  /** An open save is read again with them. It is checked deeply if a mod's DLL is the reason. */
  const changeDlls = async (dlls: readonly KnownDll[], isDeep = false): Promise<Choice | undefined> => {
    setKnown(await keepDlls(dlls));
    const { shown: last } = now.current;
    if (!last?.opened.isSave || (!now.current.map && dlls.length === 0)) return undefined;
    return { chosen: last.chosen, earlier: last.earlier, isDeep, tab: isDeep ? "Findings" : "Save" };
  };
  const learn = async (
    files: readonly ChosenFile[],
    onStep: OnStep,
    areEarlier = false,
  ): Promise<Choice | undefined> => {
    const { dlls, damaged } = await ask("learn", [files], onStep);
    const isDeep = dlls.some(({ assembly }) => assembly !== "Game");
    if (dlls.length === 0 && savesBesideDlls(files).length === 0) throw new Error(damaged[0] ?? NO_DLL_OF_USE);
    setDamaged(damaged);
    return changeDlls(withDllsAdded((await knownDlls()).dlls, dlls, areEarlier), isDeep);
  };
  /** Files of a mod are added to the map that is on screen, if `mayAdd`. */
  const choose = (chosen: readonly ChosenFile[] | Promise<readonly ChosenFile[]>, mayAdd = false): void =>
    open(async (onStep) => {
      let files = await chosen;
      if (holdsDlls(files)) {
        const again = await learn(files, onStep);
        files = savesBesideDlls(files);
        if (files.length === 0) return again;
      }
      const choice = choiceOf(files);
      const base = mayAdd && now.current.map?.opened.isSave === false ? now.current.map : undefined;
      return "saves" in choice ? choice : layered(choice, base);
    });
  const dllActions: DllActions = {
    ...known,
    damaged,
    onChoose: (files, areEarlier) => open((onStep) => learn(files, onStep, areEarlier)),
    onPrefer: (dll) => open(() => changeDlls([dll, ...known.dlls.filter((other) => other !== dll)], true)),
    onForget: () => open(() => changeDlls([])),
  };
  const isDragging = useDroppedFiles((files) => choose(files, true));

  useLayoutEffect(
    () =>
      onVisit(({ isAway = false }, _, byBrowser) => {
        setChoosing(isAway);
        // An earlier entry can be of a file that is no longer open.
        if (byBrowser && now.current.shown) changeAddress({ file: addressId(now.current.shown) });
      }, true),
    [],
  );
  useEffect(() => {
    knownDlls().then(setKnown);
    if (addressParameters().get("file") === EXAMPLE_ID) open(exampleCity);
  }, []);
  useLayoutEffect(() => {
    document.title = map ? `${map.opened.scene.title} – pathpack` : "pathpack";
    document.querySelector<HTMLElement>(map ? "#map" : ".primary")?.focus({ focusVisible: false });
  }, [map]);

  const status = <JobStatus job={opening} />;
  const leave = (isAway: boolean) => (): void => {
    opening.clear();
    addVisit(isAway);
  };
  return (
    <DllContext.Provider value={dllActions}>
      {!map && (
        <StartScreen
          wasReloaded={!shown && ![null, EXAMPLE_ID].includes(addressParameters().get("file"))}
          kept={shown && { title: shown.opened.scene.title, onReturn: leave(false) }}
          onChoose={choose}
          onExample={() => open(exampleCity)}
        >
          {status}
          {opening.failure && tried?.layers[0].files.every(isSaveName) && <SelfTest key={tried.id} chosen={tried} />}
          {known.dlls.length > 0 && <KnownDllList />}
          <SaveList saves={saves} onChoose={(save) => choose([save])} />
        </StartScreen>
      )}
      {shown && (
        <Workspace
          {...shown}
          key={shown.key}
          isCovered={!map}
          status={map && status}
          onOpen={(choice) => open(async () => choice)}
          onAdd={(files) => choose(files, true)}
          onChooseOther={leave(true)}
        />
      )}
      {isDragging && (
        <div class="drop-cover">{map?.opened.isSave === false ? "Drop to add a mod" : "Drop to open"}</div>
      )}
    </DllContext.Provider>
  );
}

function addressId({ chosen, network }: Choice): string {
  return network ? `${chosen.id}-${network}` : chosen.id;
}

/** A map that was just chosen goes underneath. Files of another game than `base` are opened alone. */
async function layered(choice: Choice, base?: Choice): Promise<Choice> {
  const joined = base && withLayersAdded(base, choice.chosen.layers);
  const { layers } = (joined ?? choice).chosen;
  if (layers.length === 1) return choice;
  const map = await ask("findMap", [(joined ?? choice).chosen]).catch(() => undefined);
  if (map === undefined) return joined ? layered(choice) : choice;
  const isNew = map >= (base?.chosen.layers.length ?? 0);
  const chosen = chosenOf(isNew ? [layers[map], ...layers.toSpliced(map, 1)] : layers);
  return { ...joined, chosen };
}

async function exampleCity(): Promise<Choice> {
  const layers = layersOf([{ path: "city.cok", content: new Blob([await embeddedBytes("city")]) }]);
  return { chosen: { id: EXAMPLE_ID, layers } };
}
