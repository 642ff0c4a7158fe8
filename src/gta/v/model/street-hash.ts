import { checkArgument } from "../../../base/arguments.js";

const encoder = new TextEncoder();

/** Jenkins one-at-a-time over a text label such as `Grove` (not its display name, "Grove St"), in any case. */
export function gtaVStreetHash(label: string): number {
  checkArgument(label, "string", "label");
  let hash = 0;
  for (const byte of encoder.encode(label)) {
    hash += byte >= 0x41 && byte <= 0x5a ? byte + 0x20 : byte;
    hash += hash << 10;
    hash ^= hash >>> 6;
  }
  hash += hash << 3;
  hash ^= hash >>> 11;
  return (hash + (hash << 15)) >>> 0;
}
