import { concatBytes } from "../../../dist/base/bytes.js";
import { toHex } from "../../../dist/base/wording.js";
import { decodePathBuffers, encodePathBuffers } from "../../../dist/pathfind/raw/codec.js";
import { Version } from "../../../dist/serialization/version.js";
import { utf8 } from "../corpus.js";
import { damageBytes, damageField, repeatedly } from "../damage-bytes.js";
import { damageLines, inFile } from "../damage-text.js";
import { i32 } from "../save-parts.js";

import { files, reading, samples, target } from "./target.js";

export function rawTargets() {
  const paths = ["1.6.0f1", "0.10.0a1"].map((label) => {
    const version = Version.parse(label);
    return {
      version,
      buffers: [...decodePathBuffers(files.get(`path-element-${label}.bin`), { version })].slice(0, 4),
    };
  });
  const framed = (framing) =>
    paths.map(({ version, buffers }) =>
      encodePathBuffers(framing === "elements" ? [buffers.flat()] : buffers, { version, framing }),
    );
  const records = samples(/^path-information/);
  const damage = repeatedly((bytes, random) =>
    random.chance(0.1) ? damageField(bytes, random.pick([0, 4]), 4, random) : damageBytes(bytes, random),
  );
  const common = [...reading("@", "%", "raw"), "explain @"];
  const edits = ["patch @ --canonicalize -o out", "patch @ --set-flags Return --retarget none=1 --buffer 0 -o out"];
  const commands = [...common, ...edits, "migrate @ --to 0.10.0a1 --allow-loss -o out"];
  const recordCommands = [...common, "migrate @ --to totalPathfindCost --allow-loss -o out"];
  const versions = ["", "--lenient", "--game-version 1.6.0f1", "--game-version 0.10.0a1 --lenient"];
  const having = (...shapes) => ({
    flags: shapes.flatMap((shape) => versions.map((flag) => `${shape} ${flag}`.trim())),
  });
  const [plain, block, bare] = ["buffers", "block", "elements"].map(
    (framing) => `--type path-information --framing ${framing}`,
  );
  const hex = framed("buffers").flatMap((bytes) => [toHex(bytes, " "), toHex(bytes), `0x${toHex(bytes, ", 0x")}`]);
  return [
    ...["buffers", "block", "elements"].map((framing) =>
      target(`raw-${framing}`, 20, "in.bin", framed(framing), damage, commands, having(`--framing ${framing}`)),
    ),
    target("records", 10, "in.bin", records, damage, recordCommands, having(plain, bare)),
    target(
      "records-block",
      4,
      "in.bin",
      records.map((bytes) => concatBytes([i32(bytes.length), bytes])),
      damage,
      recordCommands,
      having(block),
    ),
    target("hex", 10, "in.txt", hex.map(utf8), inFile(damageLines), commands, having("--hex")),
  ];
}
