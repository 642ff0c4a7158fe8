import type { ComponentChildren, JSX } from "preact";
import { Icon } from "../../view/page/parts/icons.js";
import { ListSection, PagedList } from "../../view/page/parts/lists.js";
import type { ChosenFile } from "../protocol.js";
import { timeOfFile } from "./choice.js";
import { Chooser } from "./files.js";
import { CopyablePath, Printout } from "./printout.js";

// The build puts these in.
declare const VERSION: string;
declare const LICENCES: string;

const SAVES_FOLDER = "%USERPROFILE%\\AppData\\LocalLow\\Colossal Order\\Cities Skylines II\\Saves";

const USES = {
  "See who uses a road or a line": "The busiest streets, the jams, the fullest lines, and where their travellers go.",
  "See what changed": "Open a second save of the city, and each road shows the trips that it gained or lost.",
  "Mend a save": "Repair damaged paths, or find the mod that keeps a city from loading, and download a copy.",
};

interface Props {
  /** What came of the last choice. */
  readonly children: ComponentChildren;
  /** The address holds a view of a file, which a page cannot open again by itself. */
  readonly wasReloaded: boolean;
  onChoose(files: ChosenFile[]): void;
  onExample(): void;
  /** What is still open behind this screen. */
  readonly kept?: { readonly title: string; onReturn(): void };
}

export function StartScreen({ children, wasReloaded, kept, onChoose, onExample }: Props): JSX.Element {
  return (
    <main class="start">
      {kept && (
        <button type="button" class="button return" onClick={kept.onReturn}>
          <Icon name="back" /> Back to {kept.title}
        </button>
      )}
      <header>
        <svg class="logo" viewBox="0 0 32 32" aria-hidden="true">
          <path d="M6 25c14 0 6-18 20-18" />
          <circle cx="6" cy="25" r="3" />
          <circle cx="26" cy="7" r="3" />
        </svg>
        <h1>pathpack</h1>
        <p>See the traffic in a Cities: Skylines II save, or the paths of GTA III, Vice City and GTA V.</p>
      </header>
      <div class="drop-zone">
        <h2>Drop a save here</h2>
        <p>
          A <code>.cok</code> file, or GTA's <code>.ynd</code>, <code>.ipl</code> and <code>.ide</code> files or their
          folder. The game's and your mods' <code>.dll</code> files can go here too.
        </p>
        <div class="buttons">
          <Chooser kind="files" class="button primary" onChoose={onChoose}>
            Choose files
          </Chooser>
          <Chooser kind="folder" class="button" onChoose={onChoose}>
            Choose a folder
          </Chooser>
          <button type="button" class="button" onClick={onExample}>
            Try the example city
          </button>
        </div>
        {wasReloaded && <p>Choose the same file again, and your view and filters come back.</p>}
        {children}
        <p class="privacy">
          <Icon name="lock" /> Nothing is uploaded. This page uses no network, and never changes your files.
        </p>
      </div>
      <div class="where">
        <h2>Where saves are kept</h2>
        <p>
          On Windows, paste this into the file dialog's address bar. The saves are in a numbered folder there, and
          choosing a folder lists them.
        </p>
        <CopyablePath path={SAVES_FOLDER} />
      </div>
      <ul class="uses">
        {Object.entries(USES).map(([title, text]) => (
          <li key={title}>
            <h2>{title}</h2>
            <p>{text}</p>
          </li>
        ))}
      </ul>
      <details>
        <summary>Version {VERSION}, and licences</summary>
        <Printout text={LICENCES} />
      </details>
    </main>
  );
}

const FIRST_SHOWN = 6;

interface SaveListProps {
  readonly saves: readonly ChosenFile[];
  onChoose(save: ChosenFile): void;
}

/** The saves of a folder, to pick one from. */
export function SaveList({ saves, onChoose }: SaveListProps): JSX.Element | null {
  if (saves.length === 0) return null;
  return (
    <ListSection title="Which save?">
      <PagedList items={saves} first={FIRST_SHOWN}>
        {(save) => (
          <button type="button" class="row" onClick={() => onChoose(save)}>
            <span class="name">{save.path}</span> <span class="value note">{timeOfFile(save)}</span>
          </button>
        )}
      </PagedList>
    </ListSection>
  );
}
