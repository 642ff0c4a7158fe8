import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { ChosenFile } from "../../protocol.js";
import type { Choice } from "../choice.js";

/** The files behind the map. */
export interface OpenFiles extends Choice {
  readonly isSave: boolean;
  /** Opens this in their place. */
  onOpen(choice: Choice): void;
  /** Puts more files with them. */
  onAdd(files: ChosenFile[]): void;
}

export const SourceContext = createContext<OpenFiles | undefined>(undefined);

export function useSource(): OpenFiles {
  return useContext(SourceContext) as OpenFiles;
}
