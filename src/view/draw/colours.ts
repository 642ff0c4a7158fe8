import type { Network } from "../../graph/graph.js";

export const COLOURS = {
  background: "#0b111b",
  grid: "#1f2b3f",
  gridLabel: "#6b7f9f",
  text: "#e6ecf5",
  faintText: "#9aa9bf",
  arrow: "#ffffff",
  route: "#ff3d9a",
  selection: "#5ff5c8",
  traveller: "#ffffff",
  jam: "#ff4d4d",
  error: "#ff6b6b",
  warning: "#8be9ff",
  river: "#12294a",
  muted: "#35435a",
  flagged: "#ff6a3d",
  added: "#f4f7ff",
  removed: "#c58bff",
};

/** In drawing order. */
export const NETWORK_STYLES: Record<Network, { colour: string; closed: string; unused: string; width: number }> = {
  other: { colour: "#8894a8", closed: "#3a4558", unused: "#18202e", width: 0.6 },
  water: { colour: "#3f9bff", closed: "#25548f", unused: "#1d4573", width: 0.8 },
  pedestrian: { colour: "#4fc48a", closed: "#2b6b52", unused: "#1f3a37", width: 0.6 },
  track: { colour: "#c9a2ff", closed: "#5d4d80", unused: "#463d63", width: 0.9 },
  vehicle: { colour: "#ffcb6b", closed: "#7a6a52", unused: "#34425a", width: 1.1 },
};

/** Each from few to many. */
export const RAMPS = {
  usage: ["#5145a8", "#8a42b0", "#c4479a", "#ee5f73", "#ff8f50", "#ffc457", "#fff3a8"],
  coming: ["#2f6fb5", "#4aa3f0", "#7fe0ff"],
  going: ["#b5651f", "#f59a3a", "#ffd35c"],
};
