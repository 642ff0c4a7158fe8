// What the page and its worker say to each other.

import type { Mark, Scene, SceneChanges } from "../view/scene.js";

export interface ChosenFile {
  /** With forward slashes, from the file or folder that the user chose. */
  readonly path: string;
  readonly content: Blob;
}

/** Every task carries its files, so that a worker can be ended at any time and a new one goes on from nothing. */
export interface Chosen {
  /** Differs for other files or flags. */
  readonly id: string;
  readonly files: readonly ChosenFile[];
  /** As the command would be given them, without dashes. */
  readonly flags?: Readonly<Record<string, string[]>>;
}

export interface OpenedMap {
  readonly isSave: boolean;
  readonly scene: Scene;
}

export interface CheckOutcome {
  readonly marks: readonly Mark[];
  /** By rule: how it is mended. */
  readonly remedies: Readonly<Record<string, string>>;
  readonly canRepair: boolean;
  /** Such as what went unchecked. */
  readonly notes: readonly string[];
}

export interface Mod {
  readonly assembly: string;
  readonly components: readonly { readonly name: string; readonly entities: number; readonly bytes: number }[];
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
  readonly report: readonly string[];
}

export interface Tasks {
  open(chosen: Chosen): Promise<OpenedMap>;
  check(chosen: Chosen): Promise<CheckOutcome>;
  about(chosen: Chosen): Promise<About>;
  inspect(chosen: Chosen, entity: number): Promise<Component[]>;
  compare(chosen: Chosen, earlier: Chosen): Promise<{ changes: SceneChanges; notes: readonly string[] }>;
  /** One of `traffic`'s tables as CSV. */
  table(chosen: Chosen, query: { by: string; through?: number; earlier?: Chosen }): Promise<Blob>;
  repair(chosen: Chosen): Promise<Repaired>;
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
}

export type WorkerReply = { readonly id: number } & ({ step: JobStep } | { result: unknown } | { failure: string });

/** The names that the user chose: what the command would take as its inputs. */
export function inputsOf({ files }: Pick<Chosen, "files">): string[] {
  return [...new Set(files.map(({ path }) => path.split("/")[0]))];
}
