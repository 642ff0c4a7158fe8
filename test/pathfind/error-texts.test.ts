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

it.each([
  [
    decoding("01000000 07000000 02 0000"),
    "truncated",
    "byte 9, buffers[0].elements[0].x: the data is cut short (expected 4 bytes of f32, found 2)",
  ],
  [
    decoding("ffffff7f"),
    "truncated",
    "byte 0, buffers[0].count: the data is cut short, or the count is too large (expected at most 0 with 0 bytes left, found 2147483647)",
  ],
  [
    decoding("00000000 ffffffff"),
    "bad-count",
    "byte 4, buffers[1].count: the count is negative (expected 0 or more, found -1)",
  ],
  [
    decoding("00000000 00", { count: 1 }),
    "left-over",
    "byte 4: bytes are left over (expected the end of the data, found 1 more byte)",
  ],
  [
    decoding("01000000 07000000 13 00"),
    "bad-delta-code",
    "byte 8, buffers[0].elements[0].codes: the game never writes this delta code (expected 0, 1 or 2 in each half of the byte, found 0x13); the option lenient reads delta codes 3 to 15 as the game does",
  ],
  [
    decoding("01000000 07000000 10"),
    "truncated",
    "byte 0, buffers[0].count: the data is cut short, or the count is too large (expected at most 0 with 5 bytes left, found 1); these bytes fit the layout before taxiDispatchCenter",
  ],
  [
    decoding("0a000000 01000000 07000000 10 00"),
    "truncated",
    'byte 0, buffers[0].count: the data is cut short, or the count is too large (expected at most 1 with 10 bytes left, found 10); these bytes fit the option framing: "block"',
  ],
  [
    () => encodePathBuffers([[], [new PathElement(1, [0, 1], 0x41)]], { version: "marriages" }),
    "loss",
    "byte 8, buffers[1].elements[0]: the layout before taxiDispatchCenter has no place for flags (found Secondary|Leader); the option allowLoss drops them",
  ],
  [
    () => encodePathBuffers([[], []], { framing: "elements" }),
    "loss",
    "without counts, the buffers would run together (expected one buffer, found 2 buffers)",
  ],
  [
    () => encodePathInformation([new PathInformation({ state: 1 })], { version: "totalPathfindCost" }),
    "loss",
    "byte 0, records[0]: the layout of 0.12.1a1 [4273.21837] has no place for state; the option allowLoss drops them",
  ],
  [
    () => new BinaryWriter().writeByte(-256),
    "out-of-range",
    "byte 0: the value does not fit its type (expected u8 (0 to 255), found -256)",
  ],
  [
    () => new BinaryReader(fromHex("01000000 80")).readString("name"),
    "bad-string",
    "byte 4, name[0]: this is not a UTF-8 sequence (found 0x80)",
  ],
  [
    () => Version.parse("0.11.1a1"),
    "ambiguous",
    "version 0.11.1a1 lies on both sides of the gate taxiDispatchCenter; name a constant: transportMaintenance for the layout before it, taxiDispatchCenter for the one from it on",
  ],
  [
    () => pathElementFlagSet.parse("\x1b[2J"),
    "syntax",
    'unknown flag (expected one of Secondary, PathStart, Action, Return, Reverse, WaitPosition, Leader, Hangaround, found "\\u001b[2J")',
  ],
  [() => fromHex("00\r\n0g"), "syntax", 'line 2: this is not hex text (expected pairs of hex digits, found "0g")'],
])("error text %#", (action, code, message) => {
  const error = errorOf(action);
  expect([error.code, error.message]).toEqual([code, message]);
});
