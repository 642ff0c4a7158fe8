import type { Scene } from "../view/scene.js";
import { limitsOfMap } from "../view/shown-files.js";
import { host } from "./inputs.js";

export const MAP_ENDING = /\.(html?|svg)$/i;

/** A still picture for a name that ends in .svg, otherwise a page. */
export function mapFormOf(output: string): "svg" | "html" {
  return /\.svg$/i.test(output) ? "svg" : "html";
}

/** The map states what could not be read, without the folders above `inputs`. */
export async function renderMap(drawn: Scene, output: string, inputs: readonly string[] = []): Promise<string> {
  const scene = { ...drawn, notes: [...new Set([...limitsOfMap(host.coverage.gaps, inputs), ...(drawn.notes ?? [])])] };
  if (mapFormOf(output) === "svg") return (await import("../view/to-svg.js")).sceneToSvg(scene);
  return (await import("../view/to-html.js")).sceneToHtml(scene, host.codecs);
}
