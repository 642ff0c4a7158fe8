import { PAGE_SCRIPT, PAGE_STYLE } from "#page-assets";
import { checkArgument } from "../base/arguments.js";
import type { Codecs } from "../base/bytes.js";
import { pageHtml } from "./page-html.js";
import { packScene } from "./payload.js";
import { checkScene, type Scene } from "./scene.js";

// The columns are coded already, so a higher level takes three times as long to save a twentieth.
const QUICK = 1;

/**
 * One page that needs no network, and may not use one. Apart from the title, names from files are only in the packed
 * scene, and the script shows them as text.
 *
 * @example
 * const html = await sceneToHtml(await saveScene(await readPaths(save)));
 */
export async function sceneToHtml(scene: Scene, codecs: Codecs = {}): Promise<string> {
  checkScene(scene);
  checkArgument(codecs, "object", "codecs");
  const deflate = codecs.deflateRaw ?? (await import("fflate")).deflateSync;
  const embedded = { scene: deflate(packScene(scene), { level: QUICK }) };
  return pageHtml({ title: scene.title, script: PAGE_SCRIPT, style: PAGE_STYLE, embedded });
}
