import { type ComponentChildren, createContext, type FunctionComponent } from "preact";
import { useContext } from "preact/hooks";
import type { Bounds, Scene } from "../../scene.js";
import type { MapSettings } from "./address.js";
import type { CardSubject } from "./subjects.js";

export interface Tab {
  readonly name: string;
  readonly count?: number;
  readonly content: ComponentChildren;
}

/** What a page can add that has the file itself at hand, and not only its scene. */
export interface Extras {
  /** Beside the title. */
  readonly actions?: ComponentChildren;
  /** Above the tabs and the cards. */
  readonly status?: ComponentChildren;
  readonly tabs?: readonly Tab[];
  /** The tab to start at, with the focus on it. */
  readonly firstTab?: string;
  readonly aboveTraffic?: ComponentChildren;
  readonly aboveFindings?: ComponentChildren;
  /** Whether the page has a button that does what `patch --repair` does. */
  readonly canRepair?: boolean;
  /** Opens the scene's `otherMap`. */
  readonly otherMap?: ComponentChildren;
  readonly Components?: FunctionComponent<{ entity: number }>;
  /** Offers one of `traffic`'s tables, of the owners that are shown. */
  readonly Download?: FunctionComponent<{
    by: string;
    through?: number;
    isComparison?: boolean;
    isUnfiltered?: boolean;
  }>;
}

export interface Page {
  readonly scene: Scene;
  readonly extras: Extras;
  readonly settings: MapSettings;
  /** The paths of the owners that are shown. */
  readonly counted: readonly number[];
  change(settings: Partial<MapSettings>): void;
  /** Opens a card over the present one, and goes there. */
  open(subject: CardSubject): void;
  /** Turns the present card to another subject. */
  turnTo(subject: CardSubject): void;
  frame(bounds: Bounds): void;
}

export const PageContext = createContext<Page | undefined>(undefined);

export function usePage(): Page {
  return useContext(PageContext) as Page;
}

/** The owners of traffic that the filter leaves; undefined if it leaves them all. */
export function filteredOwners({ scene: { paths }, settings }: Page): string[] | undefined {
  const present =
    paths?.ownerNames.filter((name, owner) => paths.owners.includes(owner) && !paths.hiddenOwners?.includes(name)) ??
    [];
  const shown = present.filter((name) => !settings.hiddenOwners.includes(name));
  return shown.length < present.length ? shown : undefined;
}
