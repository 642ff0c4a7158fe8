import { readFileSync } from "node:fs";
import { fromHex, PathElement, toHex } from "pathpack";
import { expect, it } from "vitest";
import { CODECS } from "../support/codecs.js";
import { describeWithData, outsideData } from "../support/outside-data.js";

const hex32 = (bits) => bits.toString(16).padStart(8, "0");

function answer({ decode, encode }, request) {
  const [verb, version, ...words] = request.split(" ");
  if (verb === "decode") {
    const [elements] = decode(fromHex(words[0] ?? ""), { version, lenient: true, count: 1 });
    const fields = elements.flatMap(({ target, xBits, yBits, flags }) => [target, hex32(xBits), hex32(yBits), flags]);
    return ["ok", elements.length, ...fields].join(" ");
  }
  const elements = Array.from({ length: Number(words[0]) }, (_, index) => {
    const [target, x, y, flags] = words.slice(1 + 4 * index);
    return PathElement.fromBits(Number(target), Number(`0x${x}`), Number(`0x${y}`), Number(flags));
  });
  return `ok ${toHex(encode([elements], { version }))}`;
}

describeWithData("the game's transcript", () => {
  it.each(CODECS)("holds on the $name path", (codec) => {
    const lines = readFileSync(outsideData("cs2", "game-transcript.txt"), "utf8").trim().split(/\r?\n/);
    expect(lines).toHaveLength(946);
    for (const line of lines) {
      const [request, reply] = line.split(" => ");
      expect(answer(codec, request), request).toBe(reply);
    }
  });
});
