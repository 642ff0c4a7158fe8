// Damage to one layer of a save. The layers around it are then made anew, with right sizes and checksums.

import { concatBytes, viewOf } from "../../dist/base/bytes.js";
import { ComponentKind } from "../../dist/save/ecs/tables.js";
import { SaveHeader } from "../../dist/save/stream/header.js";
import { Version } from "../../dist/serialization/version.js";
import {
  damageBytes,
  damageField,
  damageList,
  damageOne,
  edgeNear,
  overwrite,
  repeatedly,
  spliced,
} from "./damage-bytes.js";
import { damageJson, inFile, strangeText } from "./damage-text.js";
import { blockIndexOf, buffersOf, entriesWith, framesOf, i32, packageOf, streamOf } from "./save-parts.js";
import { NAME_SYSTEM, nameBlock } from "./small-city.js";

const VERSIONS = [Version.taxiDispatchCenter, Version.parse("0.10.0a1"), new Version(0n), new Version(2n ** 63n - 1n)];
const KINDS = [0, 1, 2, 4, 8, 17, 18, 20, 24, 34, 36, 50, 255];
/** The size of each ZIP record, by the last two bytes of its signature. */
const ZIP_RECORDS = { 1027: 30, 513: 46, 1541: 22, 1542: 56, 1798: 20 };

function damageArchetype(archetype, random) {
  const { entityCount, components, blocks } = archetype;
  if (random.chance(0.7))
    return { ...archetype, blocks: damageOne(blocks, random, random.pick([overwrite, damageBytes])) };
  if (random.chance(0.5)) return { ...archetype, entityCount: edgeNear(entityCount, random) };
  const changed = damageList(components, random);
  return {
    entityCount,
    components: changed,
    blocks: changed.flatMap((type) => blocks[blockIndexOf(archetype, type)] ?? []),
  };
}

function damageType(parts, random) {
  const old = random.pick(parts.types);
  const type = random.chance(0.6)
    ? { ...old, kind: random.pick(KINDS) }
    : { ...old, qualifiedName: random.chance(0.5) ? strangeText(random) : random.pick(parts.types).qualifiedName };
  const swap = (types) => types.map((other) => (other === old ? type : other));
  const archetypes = parts.archetypes.map((archetype) => {
    const gainsMask = type.kind & ~old.kind & ComponentKind.Enableable;
    const at = gainsMask ? blockIndexOf(archetype, old) : -1;
    const blocks = archetype.blocks.map((block, index) =>
      index === at ? spliced(block, 0, 0, Uint8Array.of(3)) : block,
    );
    return { ...archetype, components: swap(archetype.components), blocks };
  });
  return { types: swap(parts.types), archetypes };
}

function damageParts(parts, random) {
  const { header, archetypes, systems } = parts;
  if (random.chance(0.6)) return { ...parts, archetypes: damageOne(archetypes, random, damageArchetype) };
  const change = random.pick([
    () => damageType(parts, random),
    () => damageType(parts, random),
    () => ({ archetypes: damageList(archetypes, random) }),
    () => ({ systems: damageList(systems, random) }),
    () => ({ systems: damageOne(systems, random, (old) => ({ ...old, content: damageBytes(old.content, random) })) }),
    () => ({ header: new SaveHeader(random.pick(VERSIONS), header.bufferFormat, header.formatTags) }),
    () => ({ header: new SaveHeader(header.version, header.bufferFormat, [strangeText(random)]) }),
  ]);
  return { ...parts, ...change() };
}

/** The components alone, in a save whose tables stay right. */
export function damageBlocks(parts, random) {
  const damage = (archetypes) =>
    damageOne(archetypes, random, (old) => ({ ...old, blocks: damageOne(old.blocks, random, damageBlock) }));
  return streamOf({ ...parts, archetypes: repeatedly(damage)(parts.archetypes, random) });
}

/** A small number is most likely another entity, which makes rings and references to the wrong kind. */
function damageBlock(block, random) {
  if (random.chance(0.5)) return random.pick([overwrite, overwrite, damageBytes])(block, random);
  return spliced(block, random.below(block.length - 3) & ~3, 4, i32(random.below(70)));
}

export function damageNames(parts, random) {
  const rename = ([entity, name]) =>
    random.chance(0.8) ? [entity, strangeText(random)] : [edgeNear(entity, random), name];
  const damageSystem = (old) => {
    const isRenamed = old.name.startsWith(NAME_SYSTEM) && random.chance(0.7);
    if (isRenamed) return { ...old, content: nameBlock(damageOne(parts.names, random, rename)) };
    return random.chance(0.4) ? { ...old, content: damageBytes(old.content, random) } : old;
  };
  return streamOf({ ...parts, systems: parts.systems.map(damageSystem) });
}

/** The two sizes in front, the Zstandard header, or anything. */
function damageFrame(frame, random) {
  if (random.chance(0.4)) return damageField(frame, random.pick([0, 4]), 4, random);
  return random.chance(0.5) ? damageField(frame, 12 + random.below(8), 1, random) : overwrite(frame, random);
}

export function damageStream(parts, random) {
  if (random.chance(0.7)) return streamOf(repeatedly(damageParts)(parts, random));
  const buffers = buffersOf(parts);
  if (random.chance(0.6)) {
    const at = random.below(random.pick([4, buffers.length]));
    return concatBytes(framesOf(buffers.with(at, damageBytes(buffers[at], random)), parts.header));
  }
  const frames = framesOf(buffers, parts.header);
  if (random.chance(0.2)) return damageBytes(concatBytes(frames), random);
  return concatBytes(random.chance(0.2) ? damageList(frames, random) : damageOne(frames, random, damageFrame));
}

/** Puts the ZIP64 end records in front of the plain one, which then defers to them. */
export function asZip64(zip) {
  const end = zip.length - 22;
  const view = viewOf(zip);
  const [count, size, offset] = [
    view.getUint16(end + 10, true),
    ...[12, 16].map((at) => view.getUint32(end + at, true)),
  ];
  const record = i32(0x06064b50, 44, 0, 0x2d002d, 0, 0, count, 0, count, 0, size, 0, offset, 0);
  const plain = i32(0x06054b50, 0, -1, -1, -1, 0).subarray(0, 22);
  return concatBytes([zip.subarray(0, end), record, i32(0x07064b50, 0, end, 0, 1), plain]);
}

function damageZipRecord(zip, random) {
  const records = [];
  for (let at = zip.indexOf(0x50); at >= 0; at = zip.indexOf(0x50, at + 1)) {
    const size = zip[at + 1] === 0x4b && ZIP_RECORDS[zip[at + 2] | (zip[at + 3] << 8)];
    if (size) records.push([at, size]);
  }
  const [start, size] = random.pick(records) ?? [0, 0];
  return damageField(zip, start + (random.below(size) & ~1), random.pick([2, 4]), random);
}

/** ZIP64 sizes, a time stamp, a Unicode name or AES. fflate refuses some of those ids, so they are put in afterwards. */
function withExtraField(entries, random) {
  const zip = packageOf(entries, { extra: { 30583: random.bytes(random.below(30)) } });
  const id = random.pick(["\x01\x00", "UT", "up", "\x01\x99"]);
  return new Uint8Array(Buffer.from(Buffer.from(zip).toString("latin1").replaceAll("ww", id), "latin1"));
}

export function damagePackage(parts, random) {
  if (random.chance(0.25)) return packageOf(entriesWith(parts, damageStream(parts, random)));
  let entries = entriesWith(parts, streamOf(parts));
  if (random.chance(0.4)) {
    const damageEntry = ([name, bytes]) => {
      if (random.chance(0.3)) return [name.replace(/^[^.]*/, () => `${strangeText(random)}_`), bytes];
      return [
        name,
        name.endsWith("Metadata") ? inFile(damageJson)(bytes.subarray(3), random) : damageBytes(bytes, random),
      ];
    };
    entries = random.chance(0.15) ? damageList(entries, random) : damageOne(entries, random, damageEntry);
    return packageOf(entries, { level: random.chance(0.05) ? 1 : 0 });
  }
  const zip = random.chance(0.2) ? withExtraField(entries, random) : packageOf(entries);
  return repeatedly(random.chance(0.8) ? damageZipRecord : damageBytes)(
    random.chance(0.3) ? asZip64(zip) : zip,
    random,
  );
}
