import { KERNEL_BYTES } from "#kernel-bytes";

type Global = WebAssembly.Global<"i32">;

interface KernelExports extends Record<"targets" | "x" | "y" | "flags" | "offsets", Global> {
  memory: WebAssembly.Memory;
  pending: Global;
  elementCount: Global;
  bufferCount: Global;
  decode(limit: number, base: number, tail: number, lenient: number): number;
  classify(count: number): number;
  encode(count: number, base: number, buffers: number, tail: number): number;
}

/** kernel.wat, with a view on each of its areas. */
export interface Kernel {
  readonly exports: KernelExports;
  readonly bytes: Uint8Array;
  readonly targets: Int32Array;
  readonly xBits: Int32Array;
  readonly yBits: Int32Array;
  readonly flags: Uint8Array;
  readonly offsets: Int32Array;
}

/** As much as the areas hold: bytes to decode, and elements or buffers to encode. */
export const CHUNK_BYTES = 1 << 15;
export const CHUNK_ITEMS = 1 << 12;
export const MAX_ELEMENT_SIZE = 14;

let loaded: Kernel | false | undefined;

/** False where WebAssembly is forbidden or lacks SIMD. The plain reader and writer then do the work. */
export function loadKernel(): Kernel | false {
  loaded ??= instantiate();
  return loaded;
}

function instantiate(): Kernel | false {
  let exports: KernelExports;
  try {
    exports = new WebAssembly.Instance(new WebAssembly.Module(KERNEL_BYTES)).exports as unknown as KernelExports;
  } catch {
    return false;
  }
  const { buffer } = exports.memory;
  return {
    exports,
    bytes: new Uint8Array(buffer),
    targets: new Int32Array(buffer, exports.targets.value),
    xBits: new Int32Array(buffer, exports.x.value),
    yBits: new Int32Array(buffer, exports.y.value),
    flags: new Uint8Array(buffer, exports.flags.value),
    offsets: new Int32Array(buffer, exports.offsets.value),
  };
}
