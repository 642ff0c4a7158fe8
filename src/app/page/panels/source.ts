import { createContext } from "preact";
import { useContext } from "preact/hooks";
import type { Choice } from "../choice.js";

/** The files behind the map. */
export interface Source extends Choice {
  readonly isSave: boolean;
}

export const SourceContext = createContext<Source | undefined>(undefined);

export function useSource(): Source {
  return useContext(SourceContext) as Source;
}
