// Asking for the game's and the mods' DLLs, and showing those that were given.

import { createContext, type JSX } from "preact";
import { useContext } from "preact/hooks";
import { plural } from "../../../base/wording.js";
import { PagedList, PlainRow } from "../../../view/page/parts/lists.js";
import { Notes } from "../../../view/page/parts/notes.js";
import type { ChosenFile, KnownDll } from "../../protocol.js";
import { Chooser } from "../files.js";
import type { KnownDlls } from "../known-dlls.js";
import { CopyablePath } from "../printout.js";

export interface DllActions extends KnownDlls {
  /** Why some of the last that were given could not be read. */
  readonly damaged: readonly string[];
  onChoose(files: ChosenFile[], areEarlier?: boolean): void;
  /** Takes this copy for the one that the game loads. */
  onPrefer(dll: KnownDll): void;
  onForget(): void;
}

export const DllContext = createContext<DllActions | undefined>(undefined);

export function useDlls(): DllActions {
  return useContext(DllContext) as DllActions;
}

const GAME_FOLDERS = {
  Steam: "C:\\Program Files (x86)\\Steam\\steamapps\\common\\Cities Skylines II\\Cities2_Data\\Managed",
  "Game Pass": "C:\\XboxGames\\Cities- Skylines II - PC Edition\\Content\\Cities2_Data\\Managed",
};
const MODS_FOLDER = "%USERPROFILE%\\AppData\\LocalLow\\Colossal Order\\Cities Skylines II\\.cache\\Mods";

/** `build` is that of the layouts in use, which are older than the save. */
export function GameDllRequest({ build }: { build: string }): JSX.Element {
  const { onChoose } = useDlls();
  return (
    <details class="notice warning request">
      <summary>
        <span class="name">
          This save is newer than game {build}. Give <b>Game.dll</b> to be sure that it is read right.
        </span>
      </summary>
      <p class="aside">It says how your game stores a city. It is read, never run. Drop it here, or choose it from:</p>
      {Object.entries(GAME_FOLDERS).map(([shop, path]) => (
        <CopyablePath key={shop} label={shop} path={path} />
      ))}
      <div class="buttons">
        <Chooser kind="files" class="button" onChoose={onChoose}>
          Choose Game.dll
        </Chooser>
      </div>
    </details>
  );
}

/** `areEarlier` is for the release that wrote a save, and not the one that is installed. */
export function ModDllRequest({ areEarlier }: { areEarlier?: boolean }): JSX.Element {
  const { onChoose } = useDlls();
  return (
    <>
      <CopyablePath label="Subscribed mods, often with their earlier releases" path={MODS_FOLDER} />
      <div class="buttons">
        <Chooser kind="folder" class="button" onChoose={(files) => onChoose(files, areEarlier)}>
          Choose a folder
        </Chooser>
        <Chooser kind="files" class="button" onChoose={(files) => onChoose(files, areEarlier)}>
          {areEarlier ? "Choose the earlier DLL" : "Choose DLLs"}
        </Chooser>
      </div>
    </>
  );
}

export function KnownDllList(): JSX.Element {
  const { dlls, areKept, damaged, onPrefer, onForget } = useDlls();
  const byName = dlls.toSorted(
    (a, b) => Number(b.assembly === "Game") - Number(a.assembly === "Game") || a.assembly.localeCompare(b.assembly),
  );
  const dllRow = (dll: KnownDll, at: number): JSX.Element => {
    const { assembly, build, origin, isDisabled } = dll;
    const isInUse = byName[at - 1]?.assembly !== assembly;
    return (
      <div class="layer">
        <PlainRow
          title={`${assembly} ${build ?? ""}`}
          detail={`${origin}${isDisabled ? ", disabled" : ""}${isInUse ? "" : ", not installed"}`}
        />
        {!isInUse && (
          <button
            type="button"
            class="link"
            aria-label={`${origin} is the installed one`}
            onClick={() => onPrefer(dll)}
          >
            This is installed
          </button>
        )}
      </div>
    );
  };
  return (
    <div class="known">
      <details>
        <summary>
          <span class="name">
            {plural(dlls.length, "DLL")} {areKept ? "remembered in this browser" : "known until this page closes"}
          </span>
        </summary>
        <p class="aside">After an update of the game or a mod, give its DLL again.</p>
        <PagedList items={byName} first={10}>
          {dllRow}
        </PagedList>
      </details>
      <button type="button" class="link" onClick={onForget}>
        Forget them
      </button>
      <Notes notes={damaged} />
    </div>
  );
}
