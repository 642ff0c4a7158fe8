import { deflateRawSync, inflateRawSync } from "node:zlib";
import { concatBytes, viewOf } from "../../dist/base/bytes.js";
import { BLOCKS, POINTER_BASE, ROOT_SIZE } from "../../dist/gta/v/ynd/ynd-layout.js";
import { damageBytes, damageField, overwrite, repeatedly, spliced } from "./damage-bytes.js";

const HEADER_SIZE = 16;

/** The same file around other pages. */
function withPages(ynd, change) {
  const pages = change(new Uint8Array(inflateRawSync(ynd.subarray(HEADER_SIZE))));
  return concatBytes([ynd.subarray(0, HEADER_SIZE), deflateRawSync(pages, { level: 1 })]);
}

function damagePages(pages, random) {
  const { pointer, count, countSize, size } = random.pick(Object.values(BLOCKS));
  const view = viewOf(pages);
  const start = view.getUint32(pointer, true) - POINTER_BASE;
  const record = start + size * random.below(view.getUint16(count, true));
  const fieldSize = random.pick([1, 2]);
  const used = pages.findLastIndex(Boolean) + 1;
  if (random.chance(0.6)) return damageField(pages, record + (random.below(size) & -fieldSize), fieldSize, random);
  return random.pick([
    () => damageField(pages, count, countSize, random),
    () => damageField(pages, pointer, random.pick([2, 4]), random),
    () => damageField(pages, random.below(ROOT_SIZE) & ~3, 4, random),
    () => spliced(pages, 0, used, overwrite(pages.subarray(0, used), random)),
  ])();
}

export function damageYnd(ynd, random) {
  if (random.chance(0.85)) return withPages(ynd, (pages) => repeatedly(damagePages)(pages, random));
  return random.pick([
    () => damageField(ynd, random.pick([4, 8, 8, 12]), random.pick([1, 4]), random),
    () => withPages(ynd, (pages) => damageBytes(pages, random)),
    () => damageBytes(ynd, random),
  ])();
}
