import { PAGE_SCRIPT, PAGE_STYLE } from "#page-assets";
import type { Codecs } from "../base/codecs.js";
import { escapeMarkup } from "./markup.js";
import { packScene } from "./payload.js";
import type { Scene } from "./scene.js";

// A multiple of 3, so that the pieces of base64 join up.
const PIECE = 3 << 12;

/**
 * One page that needs no network, and may not use one. Apart from the title, names from files are only in the packed
 * scene, and the script shows them as text.
 */
export async function sceneToHtml(scene: Scene, { deflateRaw }: Codecs = {}): Promise<string> {
  const packed = (deflateRaw ?? (await import("fflate")).deflateSync)(packScene(scene));
  let data = "";
  for (let at = 0; at < packed.length; at += PIECE)
    data += btoa(Reflect.apply(String.fromCharCode, undefined, packed.subarray(at, at + PIECE)));
  return `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data:">
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="data:,">
<title>${escapeMarkup(scene.title)}</title>
<style>${PAGE_STYLE}</style>
<body>
<noscript>This map needs JavaScript.</noscript>
<script id="scene" type="application/octet-stream">${data}</script>
<script>${PAGE_SCRIPT}</script>
</body>
</html>
`;
}
