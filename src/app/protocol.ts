// What the page and its worker say to each other.

import type { ModCopy } from "../base/installation.js";
import type { Point } from "../graph/graph.js";
import type { Mark, Scene, SceneChanges } from "../view/scene.js";

export interface ChosenFile {
  /** With forward slashes, from the file or folder that the user chose. */
  readonly path: string;
  readonly content: Blob;
}

/** A folder, or loose files that were chosen together. A save is one layer of one file. */
export interface ChosenLayer {
  readonly name: string;
  readonly files: readonly ChosenFile[];
}

/** Every task carries its files, so that a worker can be ended at any time and a new one goes on from nothing. */
export interface Chosen {
  /** Differs for other files, or another order of them. */
  readonly id: string;
  /** A later one lies over an earlier one. */
  readonly layers: readonly ChosenLayer[];
}

/** The game's DLL or a mod's. Of those with one `assembly`, the first in a list is the one that the game loads. */
export interface KnownDll extends ChosenFile, ModCopy {
  readonly assembly: string;
  /** When its file was written. */
  readonly modified: number;
  /** Of `Game.dll`, such as 1.6.0f1. */
  readonly build?: string;
}

export interface OpenedMap {
  /** Where the save is newer than both the built-in layouts and any `Game.dll` that was given: those layouts' build. */
  readonly outdatedBuild?: string;
  readonly isSave: boolean;
  readonly scene: Scene;
}

export interface CheckOutcome {
  readonly marks: readonly Mark[];
  /** By rule: how it is mended. */
  readonly remedies?: Scene["remedies"];
  /** Such as "no findings in 700 of 745 components". */
  readonly verdict: string;
  /** Whether all was read, and nothing found. */
  readonly isClean: boolean;
  /** The mods with data that a deep check had no layout for. */
  readonly unreadMods: readonly string[];
  /** What went unchecked. */
  readonly notes: readonly string[];
}

export interface Mod {
  readonly assembly: string;
  readonly components: readonly { readonly name: string; readonly entities: number; readonly bytes: number }[];
  readonly systems: readonly { readonly name: string; readonly bytes: number | null }[];
}

export interface About {
  /** The keys of `info --json`. */
  readonly figures: Readonly<Record<string, unknown>>;
  readonly lines: readonly string[];
}

export interface Component {
  readonly name: string;
  /** Each as its path and its value. */
  readonly fields: readonly (readonly [string, string])[];
  /** That it is disabled, or why it cannot be read. */
  readonly remark?: string;
}

export interface Repaired {
  readonly files: readonly File[];
  /** Where to put them. */
  readonly where: string;
  readonly report: readonly string[];
  /** The roads that end now where a link had to be deleted. */
  readonly cuts: readonly { readonly message: string; readonly position?: Readonly<Point> }[];
}

/** The flags by which the user has answered a rescue's questions, without dashes. */
export type Consent = Readonly<Record<string, string[]>>;

export interface RescueQuestion {
  readonly question: string;
  /** What to ask again with, if the user agrees. */
  readonly consent: Consent;
}

export interface Tasks {
  /** The layer that is a whole map, which the others are mods of; −1 if there is none. */
  findMap(chosen: Chosen): Promise<number>;
  /** `network` chooses between the maps of an input that has two. */
  open(chosen: Chosen, network?: string): Promise<OpenedMap>;
  check(chosen: Chosen, how: { network?: string; isDeep?: boolean }): Promise<CheckOutcome>;
  about(chosen: Chosen): Promise<About>;
  inspect(chosen: Chosen, entity: number): Promise<Component[]>;
  /** The changes by owner. */
  compare(
    chosen: Chosen,
    earlier: Chosen,
  ): Promise<{ changes: Record<string, SceneChanges>; notes: readonly string[] }>;
  /** One of `traffic`'s tables as CSV. */
  table(
    chosen: Chosen,
    query: { by: string; through?: number; owners?: readonly string[]; earlier?: Chosen },
  ): Promise<Blob>;
  repair(chosen: Chosen): Promise<Repaired>;
  /** What `migrate` makes of a save, between the paths of known DLLs. */
  rescue(chosen: Chosen, how: { from: string[]; to: string[]; consent: Consent }): Promise<Repaired | RescueQuestion>;
  /** Those DLLs among some files that can tell what a save holds. */
  learn(files: readonly ChosenFile[]): Promise<{ dlls: KnownDll[]; damaged: string[] }>;
  selfTest(chosen: Chosen): Promise<string[]>;
}

export interface JobStep {
  readonly label: string;
  /** From 0 to 1, if it is known. */
  readonly share?: number;
}

export interface WorkerCall {
  readonly id: number;
  readonly task: keyof Tasks;
  readonly parameters: readonly unknown[];
  readonly dlls: readonly KnownDll[];
}

export type WorkerReply = { readonly id: number } & ({ step: JobStep } | { result: unknown } | { failure: string });

/** The names that the user chose: what the command would take as its inputs. */
export function inputsOf({ layers }: Pick<Chosen, "layers">): string[] {
  return [...new Set(layers.flatMap(({ files }) => files.map(({ path }) => path.split("/")[0])))];
}

/** A Mac leaves a hidden file of the same ending beside each file, which is neither a save nor a DLL. */
export function isSaveName({ path }: ChosenFile): boolean {
  return /(^|\/)(?!\._)[^/]*\.cok$/i.test(path);
}

export function isDllName({ path }: ChosenFile): boolean {
  return /(^|\/)(?!\._)[^/]*\.dll$/i.test(path);
}

export function modifiedAt(content: Blob): number {
  return content instanceof File ? content.lastModified : 0;
}
