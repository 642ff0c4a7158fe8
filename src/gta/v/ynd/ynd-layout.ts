export const ROOT_SIZE = 112;
export const POINTER_BASE = 0x50000000;
export const ROOT = {
  tag: 0,
  pageTable: 0x08,
  vehicleNodes: 0x1c,
  pedestrianNodes: 0x20,
  referenceCapacity: 0x5a,
} as const;

/** Where the root has each block's pointer and count, the count's size, and the size of a record. */
export const BLOCKS = {
  nodes: { pointer: 0x10, count: 0x18, countSize: 4, size: 40 },
  links: { pointer: 0x28, count: 0x30, countSize: 4, size: 8 },
  junctions: { pointer: 0x38, count: 0x60, countSize: 4, size: 12 },
  heights: { pointer: 0x40, count: 0x64, countSize: 4, size: 1 },
  references: { pointer: 0x50, count: 0x58, countSize: 2, size: 8 },
} as const;

export type BlockName = keyof typeof BLOCKS;
export const BLOCK_NAMES = Object.keys(BLOCKS) as BlockName[];

/** Where a node has Flags0 to Flags5. The last shares its byte with the link count. */
export const NODE_FLAG_OFFSETS = [32, 33, 36, 38, 39, 37];
export const NODE_RESERVED_OFFSETS = [...Array(16).keys(), 24, 25];

/** A root before its fields are filled in. */
export function blankRoot(): Uint8Array {
  const root = new Uint8Array(ROOT_SIZE);
  root[0x04] = root[0x48] = 1;
  return root;
}

/** A copy of a root without the fields that have a name. */
export function rootRemainder(data: Uint8Array): Uint8Array {
  const root = Uint8Array.from(data.subarray(0, ROOT_SIZE));
  const clear = (offset: number, size: number): void => void root.fill(0, offset, offset + size);
  for (const { pointer, count, countSize } of Object.values(BLOCKS)) {
    clear(pointer, 8);
    clear(count, countSize);
  }
  for (const offset of [ROOT.tag, ROOT.vehicleNodes, ROOT.pedestrianNodes]) clear(offset, 4);
  clear(ROOT.pageTable, 8);
  clear(ROOT.referenceCapacity, 2);
  return root;
}
