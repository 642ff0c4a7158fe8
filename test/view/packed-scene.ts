import { inflateRawSync } from "node:zlib";
import { unpackScene } from "../../src/view/payload.js";
import { pathpack } from "../support/command.js";

/** The scene that the page of `view` gets. */
export function sceneOf(...args) {
  const [, packed] = /octet-stream">([^<]*)/.exec(pathpack(["view", ...args, "-o", "-"]).stdout);
  return unpackScene(inflateRawSync(Buffer.from(packed, "base64")));
}
