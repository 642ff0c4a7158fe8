export { parseEntity, parseFlags, parseInteger as parseInt32 } from "../../text/read/cells.js";
export { FloatReader } from "../../text/read/floats.js";
