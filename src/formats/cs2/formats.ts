import { isZip } from "../../save/package/package.js";
import { looksLikeStream } from "../../save/stream/detect.js";
import { SAVE_NAME } from "../endings.js";
import type { Format, Request } from "../format.js";
import { COMPONENT_OPTIONS, isAboutComponent } from "./component/options.js";
import { RAW_OPTIONS, SAVE_OPTIONS } from "./options.js";

const saveModuleFor = ({ options }: Request) =>
  !options.has("from-layouts") && isAboutComponent(options)
    ? import("./component/in-save.js")
    : import("./save/dataset.js");
const rawModuleFor = ({ options }: Request) =>
  isAboutComponent(options) ? import("./component/in-raw.js") : import("./raw/open.js");

export const saveFormat: Format = {
  name: "cs2-save",
  title: "a Cities: Skylines II save",
  family: "cs2",
  options: [...SAVE_OPTIONS, ...COMPONENT_OPTIONS],
  // By its name too, so that a save with a damaged start is reported as that, and not as bad raw data.
  detect: ({ name, head }) => isZip(head) || looksLikeStream(head) || SAVE_NAME.test(name),
  load: async () => ({ open: async (request) => (await saveModuleFor(request)).open(request) }),
};

export const rawFormat: Format = {
  name: "cs2-raw",
  title: "a raw file",
  family: "cs2",
  options: [...RAW_OPTIONS, ...COMPONENT_OPTIONS],
  detect: () => true,
  detectExport: () => true,
  load: async () => ({
    open: async (request) => (await rawModuleFor(request)).open(request),
    encode: async (request, output) => (await rawModuleFor(request)).encode(request, output),
  }),
};
