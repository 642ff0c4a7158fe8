// The view, the filters and the open card are kept after the # of the address, so a reload or a link brings them back.
// Each card also gets an entry in the browser's history, so that Back goes to the card before.

import { colourChoices } from "../../draw/strokes.js";
import { MAX_SCALE } from "../../draw/viewport.js";
import type { Scene } from "../../scene.js";
import { type CardSubject, countOfKind, type Thing, type ThingKind } from "./subjects.js";

export interface MapSettings {
  /** Networks and layers. */
  readonly hidden: readonly string[];
  readonly hiddenOwners: readonly string[];
  readonly flag?: string;
}

export interface Centre {
  readonly x: number;
  readonly y: number;
  readonly scale: number;
}

export function addressParameters(): URLSearchParams {
  return new URLSearchParams(location.hash.slice(1));
}

export function clearAddress(): void {
  history.replaceState(history.state, "", "#");
}

/** Undefined removes a parameter. Others stay. */
export function changeAddress(changes: Record<string, string | undefined>): void {
  const parameters = addressParameters();
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) parameters.delete(name);
    else parameters.set(name, value);
  }
  history.replaceState(history.state, "", `#${String(parameters).replaceAll("%2C", ",")}`);
}

/** Anything that does not fit this scene is left at its default. */
export function readAddress(scene: Scene): { settings: MapSettings; centre?: Centre; subject?: Thing } {
  const parameters = addressParameters();
  const list = (name: string): string[] | undefined => parameters.get(name)?.split(",").filter(Boolean);
  const [x, y, scale] = list("at")?.map(Number) ?? [];
  const [kind, ...numbers] = list("card") ?? [];
  const [index, via] = numbers.map(Number);
  const exists = (of: string, at: number): boolean => Number.isInteger(at) && at >= 0 && at < countOfKind(scene, of);
  const flag = parameters.get("colour") ?? scene.flag;
  return {
    settings: {
      hidden: list("hide") ?? [],
      hiddenOwners: list("without") ?? scene.paths?.hiddenOwners ?? [],
      flag: colourChoices(scene).some(([, names]) => names.includes(flag ?? "")) ? flag : undefined,
    },
    centre: Number.isFinite(x + y) && scale > 1e-6 && scale <= MAX_SCALE ? { x, y, scale } : undefined,
    subject: exists(kind, index)
      ? { kind: kind as ThingKind, index, via: exists("place", via) ? via : undefined }
      : undefined,
  };
}

export function writeCentre({ x, y, scale }: Centre): void {
  changeAddress({ at: [+x.toFixed(2), +y.toFixed(2), +scale.toPrecision(5)].join() });
}

export function writeState(scene: Scene, { hidden, hiddenOwners, flag }: MapSettings, subject?: CardSubject): void {
  const unlessDefault = (value: string, usual = ""): string | undefined => (value === usual ? undefined : value);
  changeAddress({
    hide: unlessDefault(hidden.join()),
    without: unlessDefault(hiddenOwners.join(), scene.paths?.hiddenOwners?.join()),
    colour: unlessDefault(flag ?? "", scene.flag),
    card:
      subject && subject.kind !== "choice" ? [subject.kind, subject.index, subject.via ?? []].flat().join() : undefined,
  });
}

/** An entry in the browser's history. */
export interface Visit {
  /** Rises with each entry. */
  readonly id: number;
  /** Something else covers the map, as the app's first screen does. */
  readonly isAway?: boolean;
}

/** `byBrowser` is true for its Back and Forward. */
type VisitListener = (to: Visit, from: Visit, byBrowser: boolean) => void;

const listeners = new Set<VisitListener>();
let visit: Visit | undefined;

function arrive(to: Visit, byBrowser: boolean): void {
  const from = visit ?? to;
  visit = to;
  for (const listener of listeners) listener(to, from, byBrowser);
}

function nextVisit(isAway?: boolean): Visit {
  return { id: Math.max(Date.now(), (visit?.id ?? 0) + 1), isAway };
}

export function addVisit(isAway?: boolean): void {
  history.pushState(nextVisit(isAway), "");
  arrive(history.state, false);
}

/** The first call marks the entry that the page was loaded at, as `isAway` says. Gives the way to stop listening. */
export function onVisit(listener: VisitListener, isAway?: boolean): () => void {
  if (!visit) {
    visit = { id: history.state?.id ?? nextVisit().id, isAway };
    history.replaceState(visit, "");
    addEventListener("popstate", ({ state }) => arrive(state ?? nextVisit(), true));
  }
  listeners.add(listener);
  return () => listeners.delete(listener);
}
