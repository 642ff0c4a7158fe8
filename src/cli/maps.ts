import type { Scene } from "../view/scene.js";
import { host } from "./inputs.js";

export const MAP_ENDING = /\.(html?|svg)$/i;

/** A still picture for a name that ends in .svg, otherwise a page. */
export function mapFormOf(output: string): "svg" | "html" {
  return /\.svg$/i.test(output) ? "svg" : "html";
}

export async function renderMap(scene: Scene, output: string): Promise<string> {
  if (mapFormOf(output) === "svg") return (await import("../view/to-svg.js")).sceneToSvg(scene);
  return (await import("../view/to-html.js")).sceneToHtml(scene, host.codecs);
}
