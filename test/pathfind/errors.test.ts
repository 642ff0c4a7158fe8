import {
  BinaryReader,
  BinaryWriter,
  decodePathBuffers,
  encodePathBuffers,
  encodePathInformation,
  fromHex,
  PathElement,
  PathInformation,
  pathElementFlagSet,
  Version,
} from "pathpack";
import { expect, it } from "vitest";
import { errorOf } from "../support/codecs.js";

const decoding =
  (hex, options = {}) =>
  () =>
    decodePathBuffers(fromHex(hex), options);
const naming = (word) => expect.stringContaining(word);

it.each([
  [decoding("01000000 07000000 02 0000"), "truncated", { offset: 9, path: "buffers[0].elements[0].x" }],
  [decoding("ffffff7f"), "truncated", { offset: 0, path: "buffers[0].count", found: "2147483647" }],
  [decoding("00000000 ffffffff"), "bad-count", { offset: 4, path: "buffers[1].count", found: "-1" }],
  [decoding("00000000 00", { count: 1 }), "left-over", { offset: 4 }],
  [
    decoding("01000000 07000000 13 00"),
    "bad-delta-code",
    { offset: 8, path: "buffers[0].elements[0].codes", found: "0x13", hint: naming("lenient") },
  ],
  [decoding("01000000 07000000 10"), "truncated", { offset: 0, hint: naming("before taxiDispatchCenter") }],
  [decoding("0a000000 01000000 07000000 10 00"), "truncated", { offset: 0, hint: naming("block") }],
  [
    () => encodePathBuffers([[], [new PathElement(1, [0, 1], 0x41)]], { version: "marriages" }),
    "loss",
    { offset: 8, path: "buffers[1].elements[0]", found: "Secondary|Leader", hint: naming("allowLoss") },
  ],
  [() => encodePathBuffers([[], []], { framing: "elements" }), "loss", { found: naming("2") }],
  [
    () => encodePathInformation([new PathInformation({ state: 1 })], { version: "totalPathfindCost" }),
    "loss",
    { path: naming("records[0]"), message: naming("state"), hint: naming("allowLoss") },
  ],
  [() => new BinaryWriter().writeByte(-256), "out-of-range", { offset: 0, found: "-256" }],
  [
    () => new BinaryReader(fromHex("01000000 80")).readString("name"),
    "bad-string",
    { offset: 4, path: "name[0]", found: "0x80" },
  ],
  [() => Version.parse("0.11.1a1"), "ambiguous", { hint: naming("taxiDispatchCenter") }],
  [() => pathElementFlagSet.parse("\x1b[2J"), "syntax", { message: naming("\\u001b[2J") }],
  [() => fromHex("00\r\n0g"), "syntax", { line: 2, found: naming("0g") }],
])("error %# says where, what was found and what helps", (action, code, details) => {
  expect(errorOf(action)).toMatchObject({ code, ...details });
});
