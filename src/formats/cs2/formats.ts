import { isZip } from "../../save/package/package.js";
import { looksLikeStream } from "../../save/stream/header.js";
import { SAVE_NAME } from "../endings.js";
import type { Format } from "../format.js";
import { RAW_FLAGS, SAVE_FLAGS } from "./flags.js";

export const saveFormat: Format = {
  name: "cs2-save",
  title: "a Cities: Skylines II save",
  family: "cs2",
  options: Object.values(SAVE_FLAGS),
  // By its name too, so that a save with a damaged start is reported as that, and not as bad raw data.
  detect: ({ name, head }) => isZip(head) || looksLikeStream(head) || SAVE_NAME.test(name),
  load: () => import("./save/dataset.js"),
};

export const rawFormat: Format = {
  name: "cs2-raw",
  title: "a raw file",
  family: "cs2",
  options: Object.values(RAW_FLAGS),
  detect: () => true,
  detectExport: () => true,
  load: () => import("./raw/dataset.js"),
};
