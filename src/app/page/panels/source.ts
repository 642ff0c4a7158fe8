import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Choice } from "../choice.js";

/** The files behind the map. */
export interface OpenFiles extends Choice {
  readonly isSave: boolean;
}

export const SourceContext = createContext<OpenFiles | undefined>(undefined);

export function useSource(): OpenFiles {
  return useContext(SourceContext) as OpenFiles;
}
