// The view, the filters and the open card are kept after the # of the address, so a reload or a link brings them back.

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

/** Undefined removes a parameter. Others stay. */
export function changeAddress(changes: Record<string, string | undefined>): void {
  const parameters = addressParameters();
  for (const [name, value] of Object.entries(changes)) {
    if (value === undefined) parameters.delete(name);
    else parameters.set(name, value);
  }
  history.replaceState(null, "", `#${String(parameters).replaceAll("%2C", ",")}`);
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
