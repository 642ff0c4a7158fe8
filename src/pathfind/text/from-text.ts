export { readRows } from "../../text/read/read-rows.js";
export { fieldOf } from "../../text/read/sink.js";
